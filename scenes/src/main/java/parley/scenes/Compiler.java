package parley.scenes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Input;
import parley.kernel.Term;
import parley.scenes.machine.Audiences;
import parley.scenes.machine.Call;
import parley.scenes.machine.Clause;
import parley.scenes.machine.Program;
import parley.scenes.machine.Property;
import parley.scenes.machine.Seat;
import parley.scenes.syntax.Declaration;
import parley.scenes.syntax.Findings;
import parley.scenes.syntax.Op;
import parley.scenes.syntax.SceneTree;

/** Turns a tree into a program, and holds what the compilers of its clauses share. */
final class Compiler {
  final Declared declared;
  final CallGraph calls;
  final Findings findings;
  final Audiences audiences;
  final List<Property> properties = new ArrayList<>();

  private final Cast cast;
  private final Map<Term, Term> constants = new HashMap<>();
  private final List<Clause> clauses = new ArrayList<>();
  private final List<List<Decision>> decisions = new ArrayList<>();
  private final Map<Integer, Call.Targets> targets = new HashMap<>();

  Compiler(Cast cast, Declared declared, CallGraph calls, Findings findings) {
    this.cast = cast;
    this.declared = declared;
    this.calls = calls;
    this.findings = findings;
    this.audiences = new Audiences(cast);
    cast.roles().forEach(this::shared);
  }

  /** Compiles everything, and refuses the file if this or an earlier phase found an error. */
  Program compile(SceneTree tree, List<Integer> starts) {
    declared.properties.forEach(property -> properties.add(property(property)));
    for (var clause : tree.clauses()) {
      int seat = clause.agent() == null ? Clause.ANYONE : cast.seatOf(clause.agent());
      clauses.add(new Clause(seat, clause.parameters().size(), clause.head()));
    }
    for (int number = 0; number < clauses.size(); number++) {
      var compiler = new ClauseCompiler(this, tree.clauses().get(number), number);
      compiler.define(clauses.get(number));
      decisions.add(compiler.decisions());
    }
    if (findings.hasErrors()) {
      throw findings.refusal();
    }
    targets.values().forEach(Call.Targets::measure);
    var seats = new ArrayList<Seat>();
    for (int seat = 0; seat < cast.size(); seat++) {
      seats.add(new Seat(seat, cast.agent(seat), cast.role(seat), clauses.get(starts.get(seat))));
    }
    return new Program(
        cast,
        seats,
        List.copyOf(properties),
        clauses,
        declared.channels(),
        declared.inputs.stream().map(Input::name).toList());
  }

  private Property property(Declaration.Require require) {
    var scope = new Scope(findings, require.span());
    require.messages().forEach(scope::declare);
    var terms = new TermCompiler(this, scope, null);
    List<Property.Side> sides =
        require.messages().stream()
            .map(m -> new Property.Side(declared.channel(m), terms.body(m, terms::pattern)))
            .toList();
    return new Property(
        properties.size(), require.form(), sides, require.most(), scope.size(), require.span());
  }

  /** One object for each constant, so that most comparisons at run time end at the address. */
  Term shared(Term constant) {
    if (constant instanceof AgentName agent && cast.seatOf(agent) >= 0) {
      return cast.agent(cast.seatOf(agent));
    }
    return constants.computeIfAbsent(constant, first -> first);
  }

  Call.Targets targets(Op.Call call) {
    return targets.computeIfAbsent(
        calls.node(call),
        _ ->
            new Call.Targets(
                calls.targets(call).stream().map(clauses::get).toList(), call.args().size()));
  }

  List<Decision> decisionsIn(int clause) {
    return decisions.get(clause);
  }
}

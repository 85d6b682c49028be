package parley.scenes;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import parley.kernel.BadInputException;
import parley.kernel.Behaviour;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Input;
import parley.kernel.ListTerm;
import parley.kernel.Outline;
import parley.kernel.RoleName;
import parley.kernel.Saved;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Vocabulary;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Model;
import parley.scenes.machine.Outlining;
import parley.scenes.machine.Program;
import parley.scenes.machine.SceneModel;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.Findings;
import parley.scenes.syntax.Parser;
import parley.scenes.syntax.SceneTree;

/** A compiled scene. It is immutable, and any number of conversations share it. */
public final class Scene implements Explorable {
  private final String name;
  private final Vocabulary vocabulary;
  private final Map<RoleName, String> instructions;
  private final List<Input> inputs;
  private final List<Decision> decisions;
  private final List<List<Decision>> decisionsBySeat;
  private final List<Diagnostic> warnings;
  private final Program program;
  private final Span place;
  private final Map<String, Integer> recast;
  private final SequencedSet<Term> constants;

  private Scene(Source source, Map<String, Integer> recast) {
    var findings = new Findings();
    SceneTree tree = Parser.scene(source, findings);
    var casting = new Casting(tree, recast, findings);
    var declared = new Declared(tree, findings);
    var calls = new CallGraph(tree, casting.cast, findings);
    var compiler = new Compiler(casting.cast, declared, calls, findings);
    program = compiler.compile(tree, casting.starts);
    Lint.check(tree, declared, findings);
    this.recast = Map.copyOf(recast);
    name = tree.name().value();
    place = tree.name().span();
    constants = casting.constants;
    vocabulary = new Vocabulary(casting.cast, symbols(tree));
    instructions = Map.copyOf(declared.instructions);
    inputs = List.copyOf(declared.inputs);
    decisions = List.copyOf(declared.decisions.values());
    decisionsBySeat = calls.decisionsBySeat(casting.starts, compiler::decisionsIn);
    warnings = findings.warnings();
  }

  /**
   * Compiles a scene.
   *
   * @throws BadInputException with every error that was found
   */
  public static Scene compile(Source source) {
    return compile(source, Map.of());
  }

  /**
   * Compiles a scene with another cast. Each role in the map has its agents replaced by that many,
   * named after it: {@code !bidder1} to {@code !bidder8}.
   *
   * @throws BadInputException with every error that was found
   */
  public static Scene compile(Source source, Map<String, Integer> cast) {
    return new Scene(source, cast);
  }

  /**
   * Reads a value written as in a scene, such as <code>[{day: monday}]</code>.
   *
   * @throws BadInputException if the source is not one value
   */
  public static Term value(Source source) {
    return valueOf(Parser.term(source));
  }

  private static Term valueOf(Expr expr) {
    return switch (expr) {
      case Expr.Constant constant -> constant.value();
      case Expr.ListOf list ->
          ListTerm.copyOf(list.elements().stream().map(Scene::valueOf).toList());
      case Expr.RecordOf record -> {
        var fields = new HashMap<String, Term>();
        record.fields().forEach((field, value) -> fields.put(field, valueOf(value)));
        yield Term.of(fields);
      }
      case Expr.Variable _, Expr.Wildcard _, Expr.Apply _ ->
          throw new BadInputException(expr.span(), "this is not a plain value", null);
    };
  }

  private static Map<String, Symbol> symbols(SceneTree tree) {
    var symbols = new HashMap<String, Symbol>();
    for (var atom : tree.atoms()) {
      if (atom.value() instanceof Symbol symbol && !symbol.equals(Symbol.NULL)) {
        symbols.put(symbol.asText(), symbol);
      }
    }
    for (var atom : tree.atoms()) {
      if (atom.value() instanceof Text text) {
        symbols.remove(text.asText());
      }
    }
    return Collections.unmodifiableMap(symbols);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Vocabulary vocabulary() {
    return vocabulary;
  }

  @Override
  public String instructions(RoleName role) {
    return instructions.getOrDefault(role, "");
  }

  @Override
  public List<Input> inputs() {
    return inputs;
  }

  @Override
  public List<Decision> decisions() {
    return decisions;
  }

  @Override
  public List<Decision> decisionsOf(int seat) {
    return decisionsBySeat.get(seat);
  }

  @Override
  public List<Diagnostic> warnings() {
    return warnings;
  }

  @Override
  public Behaviour start(Map<String, Term> given) {
    return program.start(given);
  }

  @Override
  public Behaviour restore(Saved saved) {
    return program.restore(saved);
  }

  /** The numbers of agents with which it was compiled, by role. */
  public Map<String, Integer> recast() {
    return recast;
  }

  @Override
  public Span place() {
    return place;
  }

  @Override
  public Model model() {
    return new SceneModel(program, constants);
  }

  /**
   * What the agents of each role do, as a diagram; agents with clauses of their own get one each.
   */
  @Override
  public List<Outline> outlines() {
    return Outlining.of(program);
  }
}

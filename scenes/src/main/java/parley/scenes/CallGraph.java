package parley.scenes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Notation;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.Findings;
import parley.scenes.syntax.Op;
import parley.scenes.syntax.Problem;
import parley.scenes.syntax.SceneTree;
import parley.scenes.syntax.SceneTree.Clause;

/**
 * Where each call can lead. The first nodes are the clauses, by number. After them comes a node for
 * each distinct call, so that many like calls to many clauses need few edges.
 */
final class CallGraph {
  private record Family(RoleName role, int arity) {}

  private record Shape(RoleName role, @Nullable AgentName caller, List<String> args) {}

  private final List<Clause> clauses;
  private final Cast cast;
  private final Findings findings;
  private final Map<Family, ClauseIndex> families = new HashMap<>();
  private final Map<Shape, Integer> shapes = new HashMap<>();
  private final Map<Span, Integer> nodeOfCall = new HashMap<>();
  private final List<List<Integer>> edges = new ArrayList<>();
  private final int[] components;

  CallGraph(SceneTree tree, Cast cast, Findings findings) {
    this.clauses = tree.clauses();
    this.cast = cast;
    this.findings = findings;
    for (int number = 0; number < clauses.size(); number++) {
      Clause clause = clauses.get(number);
      edges.add(new ArrayList<>());
      families
          .computeIfAbsent(
              new Family(clause.role(), clause.parameters().size()), _ -> new ClauseIndex(clauses))
          .add(number);
    }
    // The missing clause may be one whose head is reported already, as unreadable or misspelt.
    Set<RoleName> roles = Set.copyOf(cast.roles());
    boolean report = tree.whole() && clauses.stream().allMatch(c -> roles.contains(c.role()));
    for (int number = 0; number < clauses.size(); number++) {
      Clause clause = clauses.get(number);
      List<Integer> out = edges.get(number);
      clause
          .body()
          .walk(op -> {
            if (op instanceof Op.Call call) {
              out.add(resolve(clause, call, report));
            }
          });
    }
    components = Cycles.components(edges);
  }

  private int resolve(Clause caller, Op.Call call, boolean report) {
    ClauseIndex family = families.get(new Family(caller.role(), call.args().size()));
    var shape =
        new Shape(
            caller.role(),
            caller.agent(),
            call.args().stream().map(ClauseIndex::signature).toList());
    int node =
        shapes.computeIfAbsent(
            shape,
            _ -> {
              edges.add(family == null ? List.of() : family.agreeing(caller.agent(), call.args()));
              return edges.size() - 1;
            });
    nodeOfCall.put(call.span(), node);
    if (family == null && report) {
      findings.add(
          Problem.NO_CLAUSE,
          call.span(),
          "no clause of "
              + caller.role()
              + " takes "
              + Notation.count(call.args().size(), "argument"),
          () ->
              "its clauses take "
                  + arities(caller.role())
                  + ", not counting the agent and the role");
    } else if (edges.get(node).isEmpty()) {
      findings.add(
          Problem.NO_MATCHING_CLAUSE,
          call.span(),
          "no clause agrees with this call, so it always fails",
          () -> misspelt(caller.role(), call));
    }
    return node;
  }

  private @Nullable String misspelt(RoleName role, Op.Call call) {
    for (int i = 0; i < call.args().size(); i++) {
      var written = new ArrayList<String>();
      for (Clause clause : clauses) {
        if (clause.role().equals(role) && clause.parameters().size() == call.args().size()) {
          written.add(clause.parameters().get(i).span().text());
        }
      }
      String arg = call.args().get(i).span().text();
      if (call.args().get(i) instanceof Expr.Constant
          && !written.contains(arg)
          && Spelling.suggest(arg, written) instanceof String hint) {
        return hint;
      }
    }
    return null;
  }

  private String arities(RoleName role) {
    return Notation.commas(
        families.keySet().stream()
            .filter(f -> f.role().equals(role))
            .map(Family::arity)
            .sorted()
            .toList());
  }

  /** What a call has in common with every like call. */
  int node(Op.Call call) {
    return Objects.requireNonNull(nodeOfCall.get(call.span()));
  }

  /** The numbers of the clauses that a call can enter, in file order. */
  List<Integer> targets(Op.Call call) {
    return edges.get(node(call));
  }

  /** Whether a call can lead back to the clause in which it stands. */
  boolean leadsBack(Op.Call call, int clause) {
    return components[node(call)] == components[clause];
  }

  /** For each seat, the decisions in the clauses that its agent can reach. */
  List<List<Decision>> decisionsBySeat(List<Integer> starts, IntFunction<List<Decision>> inClause) {
    var named = new HashSet<@Nullable AgentName>();
    clauses.forEach(clause -> named.add(clause.agent()));
    var byRole = new HashMap<RoleName, List<Decision>>();
    var bySeat = new ArrayList<List<Decision>>();
    for (int seat = 0; seat < cast.size(); seat++) {
      AgentName agent = cast.agent(seat);
      int start = starts.get(seat);
      bySeat.add(
          named.contains(agent)
              ? reachable(agent, start, inClause)
              : byRole.computeIfAbsent(cast.role(seat), _ -> reachable(agent, start, inClause)));
    }
    return bySeat;
  }

  private List<Decision> reachable(
      AgentName agent, int start, IntFunction<List<Decision>> inClause) {
    var decisions = new TreeSet<>(Comparator.comparingInt(Decision::index));
    var seen = new HashSet<>(List.of(start));
    var pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      int node = pending.remove();
      if (node < clauses.size()) {
        decisions.addAll(inClause.apply(node));
      }
      for (int next : edges.get(node)) {
        AgentName owner = next < clauses.size() ? clauses.get(next).agent() : null;
        if ((owner == null || owner.equals(agent)) && seen.add(next)) {
          pending.add(next);
        }
      }
    }
    return List.copyOf(decisions);
  }
}

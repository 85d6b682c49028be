package parley.commitments.explored;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Act;
import parley.commitments.rules.Rules;
import parley.kernel.Diagnostic;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Outline;
import parley.kernel.RoleName;
import parley.kernel.Term;
import parley.kernel.steering.Survey;

/** The machine's own graph: every state that its actions can lead to, whatever the turns. */
final class StateGraph {
  /** The most states that it follows. */
  static final int STATES = 100_000;

  private final Atlas atlas;
  private final Rules rules;

  /** In the order of their distance, each with the state from which it was first reached. */
  private final LinkedHashMap<Atlas.Point, Atlas.Point> cameFrom = new LinkedHashMap<>();

  private @Nullable Diagnostic gap;

  StateGraph(Atlas atlas, Supplier<@Nullable Diagnostic> interruption) {
    this.atlas = atlas;
    this.rules = atlas.rules;
    try {
      Atlas.Point first = atlas.first();
      cameFrom.put(first, first);
      for (var pending = new ArrayDeque<>(List.of(first));
          gap == null && pending.poll() instanceof Atlas.Point at; ) {
        for (Act act : at.enabled) {
          if (cameFrom.putIfAbsent(at.after(act), at) == null) {
            pending.add(at.after(act));
          }
          if (cameFrom.size() > STATES) {
            throw new LimitException(
                "the machine has more states than the limit of " + Limits.show(STATES));
          }
        }
        gap = interruption.get();
      }
    } catch (LimitException e) {
      gap =
          new Diagnostic("incomplete", rules.place(), String.valueOf(e.getMessage()))
              .hint("give its parameters fewer values, or try --simulate");
    }
  }

  private static boolean isContested(Atlas.Point state) {
    return state.enabled.stream().mapToInt(act -> act.action().role()).distinct().count() > 1;
  }

  Survey survey() {
    Set<Atlas.Point> states = cameFrom.keySet();
    var figures = new LinkedHashMap<String, Long>();
    figures.put("states", (long) states.size());
    figures.put("transitions", states.stream().mapToLong(it -> it.enabled.size()).sum());
    figures.put("final", states.stream().filter(it -> it.debts.isEmpty()).count());
    figures.put("contested", states.stream().filter(StateGraph::isContested).count());
    Optional<Act> deleter =
        states.stream()
            .filter(StateGraph::isContested)
            .flatMap(it -> it.enabled.stream())
            .filter(act -> !act.action().isMonotonic())
            .findFirst();
    var notes = new ArrayList<String>();
    if (gap == null) {
      notes.add(
          "machine: %s, %s, %s final, %s contested"
              .formatted(
                  Notation.count(states.size(), "state"),
                  Notation.count(figures.getOrDefault("transitions", 0L), "transition"),
                  Limits.show(figures.getOrDefault("final", 0L)),
                  Limits.show(figures.getOrDefault("contested", 0L))));
      notes.add(
          deleter
              .map(act ->
                  "not locally monotonic: "
                      + act.term().brief()
                      + " deletes while another role can act")
              .orElse("locally monotonic"));
    }
    atlas
        .sampled()
        .forEach(it ->
            notes.add(
                "only for $"
                    + it.name()
                    + " = "
                    + Notation.commas(it.samples().subList(0, it.samples().size() - 1))
                    + " or "
                    + it.samples().getLast()));
    var faults = new ArrayList<Diagnostic>();
    var warnings = new ArrayList<Diagnostic>();
    if (gap == null && rules.goal() instanceof Rules.Goal goal) {
      if (!reachesGoal()) {
        faults.add(
            new Diagnostic("unreachable", goal.place(), "no final state satisfies the goal"));
      } else {
        states.stream()
            .filter(it -> it.enabled.isEmpty() && it.debts.isEmpty() && !it.meetsGoal)
            .findFirst()
            .ifPresent(halt ->
                warnings.add(
                    new Diagnostic(
                            "shortfall",
                            goal.place(),
                            "it can halt with nothing owed, and miss the goal")
                        .with(List.of(way(halt)))));
      }
    }
    return new Survey(figures, deleter.isEmpty(), faults, warnings, notes, gap);
  }

  /** Alternating turns leave some of the graph out of reach. */
  private boolean reachesGoal() {
    record Turn(Atlas.Point state, int last) {}
    var met = new HashSet<>(List.of(new Turn(atlas.first(), -1)));
    for (var pending = new ArrayDeque<>(met);
        pending.poll() instanceof Turn(Atlas.Point state, int last); ) {
      if (state.meetsGoal && state.debts.isEmpty()) {
        return true;
      }
      for (Act act : state.enabled) {
        boolean takesTurn = rules.usesTurn(act);
        var next = new Turn(state.after(act), takesTurn ? act.action().role() : last);
        if ((!takesTurn || next.last != last) && met.add(next)) {
          pending.add(next);
        }
      }
    }
    return false;
  }

  private String way(Atlas.Point end) {
    var acts = new ArrayDeque<Term>();
    for (Atlas.Point at = end;
        cameFrom.get(at) instanceof Atlas.Point before && !before.equals(at);
        at = before) {
      Atlas.Point next = at;
      acts.push(
          before.enabled.stream()
              .filter(act -> before.after(act).equals(next))
              .findFirst()
              .orElseThrow()
              .term());
    }
    return acts.isEmpty() ? "at the start" : "after " + Notation.clip(Notation.commas(acts), 400);
  }

  /** Figure 1 of the paper: each state with its facts, and each step with its act. */
  Outline outline() {
    if (gap != null) {
      throw new LimitException(gap.message());
    }
    var numbers = new HashMap<Atlas.Point, Integer>();
    cameFrom.keySet().forEach(state -> numbers.put(state, numbers.size() + 1));
    var nodes = new ArrayList<>(List.of(new Outline.Node(Outline.Shape.START, "")));
    var edges = new ArrayList<>(List.of(new Outline.Edge(0, 1, List.of())));
    for (Atlas.Point state : cameFrom.keySet()) {
      int number = nodes.size();
      String facts =
          state.facts.stream().map(fact -> "\n" + fact.brief()).collect(Collectors.joining());
      nodes.add(
          new Outline.Node(
              state.debts.isEmpty() ? Outline.Shape.FINAL : Outline.Shape.STATE, number + facts));
      state.enabled.forEach(act ->
          edges.add(
              new Outline.Edge(
                  number,
                  Objects.requireNonNull(numbers.get(state.after(act))),
                  List.of(rules.roles().get(act.action().role()) + ": " + act.term().brief()))));
    }
    return new Outline(new RoleName(rules.name()), rules.name(), nodes, edges);
  }
}

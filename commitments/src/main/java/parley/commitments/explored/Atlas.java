package parley.commitments.explored;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Judge;
import parley.commitments.rules.Rules;
import parley.commitments.rules.State;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Term;

/**
 * Every state of a machine that has been met, each once, with what can be done in it. Any thread
 * may use it.
 */
final class Atlas {
  private record Key(Set<Term> facts, Map<Term, Long> deadlines) {}

  /** One state. It never changes. */
  final class Point {
    final int number;
    final Set<Term> facts;
    final List<Term> debts;
    final boolean meetsGoal;

    /**
     * In the order of the file, and then the breaches. That order does not depend on how it was
     * met.
     */
    final List<Act> enabled;

    private final Map<Term, Long> deadlines;
    private final Map<Act, Point> after = new HashMap<>(2);
    private final Map<Act, Boolean> allowed = new HashMap<>(2);

    private Point(int number, Key key) {
      this.number = number;
      this.facts =
          key.facts.stream()
              .sorted(Comparator.comparing(Term::toString))
              .collect(Collectors.toCollection(LinkedHashSet::new));
      this.deadlines = key.deadlines;
      State state = state();
      this.debts = List.copyOf(state.debts());
      this.meetsGoal = rules.isMetBy(state);
      var acts = new LinkedHashSet<Act>();
      for (Action action : rules.actions()) {
        new Judge(state)
            .offers(
                action,
                new Term[action.slots()],
                Atlas.this::samples,
                act -> {
                  if (acts.add(act) && acts.size() > ACTS) {
                    throw new LimitException(
                        "a state has more enabled actions than the limit of " + Limits.show(ACTS));
                  }
                });
      }
      debts.stream().filter(deadlines::containsKey).map(rules::breach).forEach(acts::add);
      this.enabled = List.copyOf(acts);
    }

    private State state() {
      var state = new State(DEAF);
      state.addAll(facts, deadlines);
      return state;
    }

    Point after(Act act) {
      synchronized (Atlas.this) {
        return after.computeIfAbsent(
            act,
            _ -> {
              State state = state();
              Rules.perform(act, state);
              return of(state);
            });
      }
    }

    boolean allows(Act act) {
      synchronized (Atlas.this) {
        return allowed.computeIfAbsent(act, _ -> new Judge(state()).allows(act));
      }
    }
  }

  /** Enabled acts in one state. */
  private static final int ACTS = 100_000;

  private static final State.Observer DEAF = new State.Observer() {};

  final Rules rules;
  private final Map<Key, Point> byKey = new HashMap<>();
  private final List<Point> points = new ArrayList<>();
  private final Map<Act, Integer> actNumbers = new HashMap<>();
  private final List<Act> acts = new ArrayList<>();
  private final Set<Action.Parameter> sampled = new LinkedHashSet<>();

  Atlas(Rules rules) {
    this.rules = rules;
  }

  private List<Term> samples(Action.Parameter parameter) {
    if (parameter.values() == null) {
      sampled.add(parameter);
    }
    return parameter.samples();
  }

  /** The parameters of which only two values have been tried. */
  synchronized List<Action.Parameter> sampled() {
    return List.copyOf(sampled);
  }

  synchronized Point first() {
    return of(rules.start(DEAF));
  }

  private Point of(State state) {
    return byKey.computeIfAbsent(
        new Key(Set.copyOf(state.facts()), Map.copyOf(state.deadlines())),
        key -> {
          points.add(new Point(points.size(), key));
          return points.getLast();
        });
  }

  synchronized Point point(int number) {
    return points.get(number);
  }

  synchronized int number(Act act) {
    return actNumbers.computeIfAbsent(
        act,
        _ -> {
          acts.add(act);
          return acts.size() - 1;
        });
  }

  synchronized Act act(int number) {
    return acts.get(number);
  }
}

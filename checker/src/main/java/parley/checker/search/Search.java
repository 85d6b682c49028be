package parley.checker.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Story;
import parley.kernel.Diagnostic;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.kernel.Status;

/**
 * Visits the states of a protocol breadth first, so that the first way to a fault is a shortest.
 */
public final class Search {
  /** The largest cast whose states it tries to store. */
  private static final int CAST = 2_000;

  /** How many runs of states are expanded between two commits. */
  private static final int RUNS = 16;

  /** How many ways to one kind of fault it tries to find real values for. */
  private static final int RETRACES = 100;

  /** Once some run could not be followed, it looks for a fault in about so many more states. */
  private static final int LAST_EFFORT = 200_000;

  /** Which faults to look for. */
  public interface Goal {
    /** Whether to find a run for a kind of fault. */
    boolean wants(String kind);

    /** Whether to stop, given the kinds that it has found. */
    boolean isMetBy(Set<String> kinds);

    /** So many states have been stored, or runs played. */
    default void progress(long count) {}
  }

  private final Task task;
  private final Goal goal;
  private final Space space;
  private final Store store;
  private final Graph graph = new Graph();
  private final Mover mover;
  private final List<Expander> expanders = new ArrayList<>();
  private final Supplier<Mover> movers;

  private final SequencedMap<String, Story> faults = new LinkedHashMap<>();
  private final Map<String, Integer> retraces = new HashMap<>();

  /** By kind, faults that the states show but for which no real run has been found. */
  private final SequencedMap<String, Diagnostic> doubts = new LinkedHashMap<>();

  private @Nullable Diagnostic gap;
  private long effort = Long.MAX_VALUE;
  private boolean spent;

  private Search(Task task, Strategy strategy, Goal goal) {
    this.task = task;
    this.goal = goal;
    this.space = new Space(task, strategy);
    this.store = new Store(space.width);
    var renamer = new Renamer(space);
    var knowledge = new Knowledge(space);
    this.movers = () -> new Mover(space, renamer, knowledge);
    this.mover = movers.get();
  }

  /**
   * Searches. If the rules turn out to tell agents of a group apart, it starts again without it.
   */
  public static Findings run(Task task, Strategy strategy, Goal goal) {
    if (task.cast().size() > CAST) {
      var gap =
          new Diagnostic(
                  "incomplete",
                  null,
                  "the cast is larger than the limit of "
                      + Limits.show(CAST)
                      + " agents for a search")
              .hint("try a smaller --cast, or --simulate");
      return new Findings(0, new LinkedHashMap<>(), gap, true, false, null, new BitSet(), strategy);
    }
    var search = new Search(task, strategy, goal);
    search.explore();
    return search.space.singledOut.isEmpty()
        ? search.conclude()
        : run(task, strategy.tellingApart(search.space.singledOut), goal);
  }

  private void explore() {
    giveUp(
        mover.open((_, state) -> graph.found(store.add(state, 0, Store.hash(state)), Graph.NONE)));
    int levelEnd = 0;

    while (graph.expanded() < store.size()
        && space.singledOut.isEmpty()
        && !goal.isMetBy(faults.keySet())
        && store.size() < effort) {
      if (exhaustion() instanceof Diagnostic reason) {
        gap = gap == null ? reason : gap;
        spent = space.values() <= task.limit(Limit.VALUES);
        return;
      }
      if (graph.expanded() == levelEnd) {
        levelEnd = store.size();
      }
      expandSome(levelEnd);
      goal.progress(store.size());
    }
  }

  private @Nullable Diagnostic exhaustion() {
    long bytes = store.bytes() + graph.bytes() + space.bytes();
    if (store.size() > task.limit(Limit.STATES)) {
      return task.met(Limit.STATES);
    } else if (space.values() > task.limit(Limit.VALUES)) {
      return task.met(Limit.VALUES);
    } else if (bytes >> 20 >= task.limit(Limit.MEMORY)) {
      return task.met(Limit.MEMORY);
    } else if (bytes > Runtime.getRuntime().maxMemory() / 2 || graph.isNearlyFull()) {
      return Limit.heapMet();
    }
    return task.interruption().get();
  }

  private void expandSome(int levelEnd) {
    int from = graph.expanded();
    // A state has about as many successors as seats, so this keeps each run's work in the cache.
    int most = Math.max(1, (1 << 15) / (space.width * space.width));
    int length = Math.clamp((levelEnd - from) / RUNS, Math.min(most, 8), most);
    int runs = Math.min(RUNS, Math.ceilDiv(levelEnd - from, length));
    while (expanders.size() < runs) {
      expanders.add(new Expander(space, store, movers.get()));
    }
    IntStream each = IntStream.range(0, runs);
    (runs > 2 ? each.parallel() : each)
        .forEach(run ->
            expanders
                .get(run)
                .expand(
                    from + run * length, Math.min(levelEnd, from + (run + 1) * length), levelEnd));
    for (Expander expander : expanders.subList(0, runs)) {
      expander.commit(graph);
      expander.incidents.forEach(this::consider);
    }
  }

  private void consider(Expander.Incident incident) {
    if (incident.ending().status() == Status.ERROR) {
      giveUp(incident.ending().diagnostics().getFirst());
    }
    for (String kind : Story.faults(incident.ending())) {
      Diagnostic what = incident.ending().diagnostics().getFirst();
      confirm(
          kind,
          what.place(),
          () -> Retracer.toFault(graph.pathTo(incident.state()), kind, space, store, mover));
    }
  }

  private void confirm(String kind, @Nullable Span place, Supplier<@Nullable Story> retrace) {
    if (faults.containsKey(kind)
        || !goal.wants(kind)
        || goal.isMetBy(faults.keySet())
        || !space.singledOut.isEmpty()
        || retraces.merge(kind, 1, Integer::sum)
            > (task.interruption().get() == null ? RETRACES : 1)) {
      return;
    }
    if (retrace.get() instanceof Story story) {
      faults.put(kind, story);
    } else {
      doubts.putIfAbsent(
          kind,
          new Diagnostic(
                  "incomplete",
                  place,
                  "this may be a fault of the kind "
                      + kind
                      + ", but no values were found that bring it about")
              .hint("narrow the types of the values that it tests, as in 1..10 or {yes, no}"));
    }
  }

  private void giveUp(@Nullable Diagnostic reason) {
    if (gap == null && reason != null) {
      gap =
          new Diagnostic(
              "incomplete", reason.place(), reason.message(), reason.notes(), reason.agent());
      effort = 2L * store.size() + LAST_EFFORT;
    }
  }

  private Findings conclude() {
    boolean looping = false;
    Story loop = null;
    // The heap may be full at one look and not at the next, so one look decides both branches.
    Diagnostic interruption = task.interruption().get();
    if (goal.wants(Story.ENDLESS) && !goal.isMetBy(faults.keySet()) && interruption == null) {
      var cycles = new Cycles(graph);
      cycles.traps.forEach(trap -> confirm(Story.ENDLESS, null, () -> round(trap, cycles)));
      looping = !cycles.loops.isEmpty();
      if (gap == null && cycles.traps.isEmpty() && looping) {
        loop = round(cycles.loops.getFirst(), cycles);
        if (!cycles.canSurelyStop(() -> task.interruption().get() == null)) {
          gap =
              new Diagnostic(
                      "incomplete",
                      loop == null ? null : loop.loopPlace(),
                      "whether a loop can end depends on values that the checker cannot follow")
                  .hint("narrow their types, as in 1..10, or give the loop a bound");
        }
      }
    } else if (gap == null && faults.isEmpty()) {
      gap = interruption;
      spent = gap != null;
    }
    doubts.keySet().removeAll(faults.keySet());
    Diagnostic missing = gap != null || doubts.isEmpty() ? gap : doubts.firstEntry().getValue();
    return new Findings(
        store.size(), faults, missing, spent, looping, loop, space.reached(), space.strategy);
  }

  private @Nullable Story round(int state, Cycles cycles) {
    return Retracer.round(graph.pathTo(state), cycles.round(state), space, store, mover);
  }
}

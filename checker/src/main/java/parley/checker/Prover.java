package parley.checker;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import parley.checker.sampling.Simulator;
import parley.checker.search.Findings;
import parley.checker.search.Limit;
import parley.checker.search.Search;
import parley.checker.search.Strategy;
import parley.checker.search.Task;
import parley.checker.trace.Story;
import parley.checker.values.Extremes;
import parley.kernel.LimitException;

/** Decides which searches a check makes, and what to try where none of them covers every run. */
final class Prover {
  /** How many states a way of searching gets, before another is tried. */
  private static final int FIRST_STATES = 200_000;

  /** How many runs, of how many moves, are simulated where the search cannot follow. */
  private static final int LAST_RUNS = 300;

  private static final int LAST_STEPS = 10_000;

  private final Task task;
  private final Search.Goal goal;
  private final Strategy exact;

  Prover(Task task, boolean reduced, Search.Goal goal) {
    this.task = task;
    this.goal = goal;
    this.exact = Strategy.full(task.model(), reduced);
  }

  /**
   * Trying each value of a range is exact, and leaving it unknown is quick, so each gets a turn.
   */
  Findings search() {
    Strategy coarse = exact.partialOrder() ? exact.coarser(task.protocol()) : null;
    if (coarse == null) {
      return Search.run(task, exact, goal);
    }
    Task brief = task.within(Limit.STATES, FIRST_STATES);
    Findings first = Search.run(brief, exact, goal);
    if (settles(first)) {
      return first;
    }
    Findings second = Search.run(brief, coarse, goal);
    if (settles(second)) {
      return second;
    }
    // More states help only a search that ran out of them.
    return first.spent() ? Search.run(task, exact, goal) : first;
  }

  private boolean settles(Findings found) {
    return found.gap() == null
        || goal.isMetBy(found.faults().keySet())
        || task.interruption().get() != null;
  }

  /** By kind, the runs to show: for what a search has found, or else for what lies past its gap. */
  Map<String, Story> faults(Findings found) {
    if (!found.faults().isEmpty() || found.gap() == null || found.spent()) {
      return polished(found, task);
    }
    for (boolean high :
        task.inputs().size() < task.protocol().inputs().size()
            ? List.of(false, true)
            : List.<Boolean>of()) {
      if (withExtremeInputs(high) instanceof Task narrowed) {
        Findings past = Search.run(narrowed, found.strategy(), goal);
        if (!past.faults().isEmpty()) {
          return polished(past, narrowed);
        }
      }
    }
    return Simulator.run(task.within(Limit.STEPS, LAST_STEPS), LAST_RUNS, 1, goal).faults();
  }

  private static Map<String, Story> polished(Findings found, Task task) {
    var stories = new LinkedHashMap<>(found.faults());
    stories.replaceAll((kind, story) -> Polisher.polish(story, kind, task, found.strategy()));
    return stories;
  }

  private @Nullable Task withExtremeInputs(boolean high) {
    var inputs = new HashMap<>(task.inputs());
    try {
      task.protocol()
          .inputs()
          .forEach(input ->
              inputs.computeIfAbsent(
                  input.name(), _ -> Extremes.of(input.type(), high, task.cast())));
    } catch (LimitException | NoSuchElementException noSuchValue) {
      return null;
    }
    return new Task(task.protocol(), task.model(), inputs, task.limits(), task.interruption())
        .within(Limit.STATES, FIRST_STATES / 10)
        .within(Limit.VALUES, FIRST_STATES / 10);
  }
}

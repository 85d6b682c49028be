package parley.checker;

import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import parley.checker.sampling.Shrinker;
import parley.checker.search.Limit;
import parley.checker.search.Search;
import parley.checker.search.Strategy;
import parley.checker.search.Task;
import parley.checker.trace.Story;
import parley.checker.trace.Trace;

/**
 * Finds the run to show for a fault. The reduced search may wander through moves that have nothing
 * to do with it, and cannot tell whether a timer or an overtaking is needed, so small searches
 * follow.
 */
final class Polisher {
  /**
   * How many states each of those may store. Past that, the run is shrunk as a simulated one is.
   */
  private static final long STATES = 50_000;

  private record Only(String kind) implements Search.Goal {
    @Override
    public boolean wants(String other) {
      return other.equals(kind);
    }

    @Override
    public boolean isMetBy(Set<String> kinds) {
      return !kinds.isEmpty();
    }
  }

  private Polisher() {}

  static Story polish(Story found, String kind, Task task, Strategy used) {
    Task small = task.within(Limit.STATES, STATES);
    BiFunction<Boolean, Boolean, @Nullable Story> search =
        (timers, overtaking) ->
            Search.run(
                    small,
                    new Strategy(false, used.groups(), timers, overtaking, used.coarse()),
                    new Only(kind))
                .faults()
                .get(kind);
    Story best = used.partialOrder() ? search.apply(true, true) : found;
    if (found.loop() != Trace.ENDS) {
      // With fewer moves, a loop would seem to have no way out when it has.
      return Objects.requireNonNullElse(best, found);
    } else if (best == null) {
      return Shrinker.shrink(found.trace(), kind, task);
    }
    if (best.overtakes()) {
      best = plainer(search.apply(true, false), best);
    }
    if (best.needsTimer()) {
      best = plainer(search.apply(false, best.overtakes()), best);
    }
    return best;
  }

  private static Story plainer(@Nullable Story plain, Story other) {
    return plain != null && plain.events().size() <= other.events().size() ? plain : other;
  }
}

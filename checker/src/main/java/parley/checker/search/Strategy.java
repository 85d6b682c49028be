package parley.checker.search;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Answers;
import parley.kernel.Decision;
import parley.kernel.Input;
import parley.kernel.Protocol;
import parley.kernel.steering.Model;

/**
 * Which runs a search follows.
 *
 * @param partialOrder whether it follows only one order of moves that do not affect each other
 * @param groups the groups of seats whose agents it takes to be interchangeable
 * @param timers whether timeouts and deadlines may pass
 * @param overtaking whether a message may be taken before an earlier one from another sender
 * @param coarse whether ranges of middling width are left unknown, as wide ones always are
 */
public record Strategy(
    boolean partialOrder,
    List<List<Integer>> groups,
    boolean timers,
    boolean overtaking,
    boolean coarse) {
  /** Every run, with or without the reductions. */
  public static Strategy full(Model model, boolean reduced) {
    return new Strategy(reduced, reduced ? model.interchangeable() : List.of(), true, true, false);
  }

  /** This without the groups in which there is one of some seats. */
  Strategy tellingApart(Set<Integer> seats) {
    return new Strategy(
        partialOrder,
        groups.stream().filter(group -> Collections.disjoint(group, seats)).toList(),
        timers,
        overtaking,
        coarse);
  }

  /** This with ranges of middling width left unknown; or null if a protocol has none. */
  public @Nullable Strategy coarser(Protocol protocol) {
    boolean any =
        Stream.concat(
                protocol.inputs().stream().map(Input::type),
                protocol.decisions().stream().map(Decision::type))
            .anyMatch(Answers::isWide);
    return any ? new Strategy(partialOrder, groups, timers, overtaking, true) : null;
  }
}

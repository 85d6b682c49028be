package parley.checker.search;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some moves of a part, and what the reduction needs to know of them. */
final class Moves {
  private static final Move[] NONE = {};
  private static final Moves[] NO_LONERS = {};

  Move[] all = NONE;

  /**
   * Where these are all the moves of the part: for each strand that the agent's other strands can
   * neither affect nor notice, its own moves.
   */
  Moves[] loners = NO_LONERS;

  /** The senders whose messages it was not let take first, because a twin's would do as well. */
  BitSet passedOver = Space.NOBODY;

  /** The moves of the same part with other senders passed over. */
  @Nullable Moves other;

  /** The topics and senders of the messages whose arrival could change these moves. */
  long watchedTopics;

  final BitSet watchedSenders = new BitSet(0);

  /** What they send, to whom, and the topics that properties watch together with that. */
  long sentTopics;

  final BitSet receivers = new BitSet(0);
  long entangled;

  /** Whether one of them can affect anyone: it ends the run, holds it, or settles a test. */
  boolean sweeping;

  /** Whether any message at all can affect them. */
  boolean restless;

  /** How many there are, other than attempts that stay and last resorts. */
  int ordinary;

  /** The moves of several strands together. */
  static Moves of(List<Moves> strands) {
    if (strands.size() == 1) {
      return strands.getFirst();
    }
    var sum = new Moves();
    sum.all = strands.stream().flatMap(each -> Stream.of(each.all)).toArray(Move[]::new);
    for (Moves each : strands) {
      sum.watchedTopics |= each.watchedTopics;
      sum.watchedSenders.or(each.watchedSenders);
      sum.sentTopics |= each.sentTopics;
      sum.receivers.or(each.receivers);
      sum.entangled |= each.entangled;
      sum.sweeping |= each.sweeping;
      sum.restless |= each.restless;
      sum.ordinary += each.ordinary;
    }
    return sum;
  }
}

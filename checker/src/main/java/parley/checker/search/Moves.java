package parley.checker.search;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** All the moves of a part, and what the reduction needs to know of them. */
final class Moves {
  Move[] all = {};

  /** The senders whose messages it was not let take first, because a twin's would do as well. */
  final BitSet passedOver;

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

  /** A strand that can move, and whose moves nothing can affect or notice; or -1. */
  int privateStrand = -1;

  Moves(BitSet passedOver) {
    this.passedOver = passedOver;
  }
}

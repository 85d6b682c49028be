package parley.bdi.agent;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Value;

/** A stack of plans. */
final class Intention {
  /**
   * Plans in one intention. A last step that is a goal does not count, unless something could tell.
   */
  static final int DEPTH = 2_000_000;

  @Nullable Frame top;

  /** What it waits for, in words, while it does. */
  @Nullable String waiting;

  /** Withdraws that wait. */
  Runnable withdraw = () -> {};

  /** The timer of that wait, if it has one. */
  World.@Nullable Timer timer;

  /** Whether that wait is for another agent's answer. */
  boolean asking;

  boolean suspended;

  /** Whether it is in the queue of those that can run. */
  boolean queued;

  /** Whether an event of its own is yet to be handled. */
  boolean posting;

  boolean dropped;

  /** For one that answers a question: takes the solution, or null if there is none. */
  @Nullable Consumer<@Nullable Value> asker;

  boolean isAtomic() {
    return top != null && top.atomic;
  }

  /** Its frames, from the top down. */
  Stream<Frame> frames() {
    return Stream.iterate(top, Objects::nonNull, frame -> Objects.requireNonNull(frame).below)
        .map(Objects::requireNonNull);
  }
}

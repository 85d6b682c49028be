package parley.checker.search;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Step;
import parley.kernel.Ending;
import parley.kernel.steering.Cue;

/**
 * One way in which a part can move, whatever the other parts are. What the search reads for every
 * state is copied into fields, because following pointers is most of what a move costs.
 */
final class Move {
  private static final int[] NOBODY = {};

  /** The choices that make it. */
  final Step step;

  /** The operations that it goes through. */
  final Space.Trail trail;

  final boolean needsTimer;
  final boolean lastResort;

  /** The id of the part that it leaves, unless it has an ending. */
  int after;

  /** The outcomes of its tests on unknowns, if it makes any. */
  @Nullable Piece assumed;

  /** How it ends the conversation, or why it cannot be followed. */
  @Nullable Ending ending;

  /** What it sends, if anything, and to whom. */
  @Nullable Piece content;

  int[] receivers = NOBODY;

  /** Whether it is an attempt that only finds that it must go on waiting. */
  boolean stays;

  /** Whether it may be that no real values lead to it. */
  boolean doubtful;

  Move(Step step, Space.Trail trail) {
    this.step = step;
    this.trail = trail;

    this.needsTimer = step.needsTimer();
    this.lastResort = step.kind() == Cue.Kind.IDLE;
  }

  /** What it does, for telling whether another move does the same. */
  List<?> effect() {
    return Arrays.asList(
        needsTimer,
        lastResort,
        after,
        assumed,
        ending,
        content,
        IntBuffer.wrap(receivers),
        stays,
        trail);
  }
}

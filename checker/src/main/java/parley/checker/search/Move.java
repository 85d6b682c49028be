package parley.checker.search;

import org.jspecify.annotations.Nullable;
import parley.checker.trace.Step;
import parley.kernel.Ending;
import parley.kernel.steering.Cue;

/**
 * One way in which a part can move, whatever the other parts are.
 *
 * @param step the choices that make it
 * @param assumed the outcomes of its tests on unknowns, if it makes any
 * @param after the part that it leaves, unless it has an ending
 * @param ending how it ends the conversation, or why it cannot be followed
 * @param content what it sends, if anything
 * @param receivers to whom
 * @param stays whether it is an attempt that only finds that it must go on waiting
 * @param doubtful whether it may be that no real values lead to it
 * @param trail the operations that it goes through
 */
@SuppressWarnings("ArrayRecordComponent") // Moves are never compared.
record Move(
    Step step,
    @Nullable Piece assumed,
    Part after,
    @Nullable Ending ending,
    @Nullable Piece content,
    int[] receivers,
    boolean stays,
    boolean doubtful,
    Space.Trail trail) {
  boolean isLastResort() {
    return step.kind() == Cue.Kind.IDLE;
  }
}

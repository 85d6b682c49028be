package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Int;
import parley.kernel.Span;
import parley.kernel.Term;

/** Fixes, as a wait begins, the moment at which it will time out. */
public final class SetDeadline extends Instruction {
  final int target;
  final Template when;

  /** Takes a constant duration, or a variable that holds a deadline. */
  public SetDeadline(int target, Template when, Span span) {
    super(span);
    this.target = target;
    this.when = when;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    Term duration = when.constant();
    long moment =
        duration != null
            ? turn.after(duration.asLong())
            : Deadlines.moment(when.value(strand.vars)).asLong();
    strand.vars[target] = Int.of(moment);
    return next;
  }
}

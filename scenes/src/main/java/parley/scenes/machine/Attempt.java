package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** The start of an attempt at the body of a {@code waitfor}, or its successful end. */
public final class Attempt extends Instruction {
  final boolean begins;

  public Attempt(boolean begins, Span span) {
    super(span);
    this.begins = begins;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    if (!begins) {
      strand.leaveAttempts(1);
      return next;
    }
    strand.beginAttempt();
    // Nearly every wait starts with a receive, and this saves a dispatch.
    return next instanceof Receive receive ? receive.execute(strand, turn) : next;
  }
}

package parley.scenes.machine;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;

/**
 * One step of a strand. Each knows where to go when it succeeds and when it fails, so an open
 * {@code or} or {@code waitfor} needs no record at run time.
 */
public abstract class Instruction {
  final Span span;
  @Nullable Instruction next;
  @Nullable Instruction onFail;

  Instruction(Span span) {
    this.span = span;
  }

  /** Returns what the strand does next, or null if it has stopped running for now. */
  abstract @Nullable Instruction execute(Strand strand, Turn turn);

  /** Why this failed, to follow "fails, because". */
  String whyFailed(@Nullable Term[] vars, Program program) {
    return span.text() + " failed";
  }

  /** Replaces each instruction that this one leads to. */
  void relink(UnaryOperator<Instruction> target) {
    next = next == null ? null : target.apply(next);
    onFail = onFail == null ? null : target.apply(onFail);
  }
}

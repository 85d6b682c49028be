package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;

/** {@code $v = term}. */
public final class Assign extends Instruction {
  final int target;
  final Template source;

  public Assign(int target, Template source, Span span) {
    super(span);
    this.target = target;
    this.source = source;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    Term value = source.value(strand.vars);
    strand.vars[target] = value;
    return next;
  }
}

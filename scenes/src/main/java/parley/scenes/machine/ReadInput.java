package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** {@code $v = name()}, where the name is that of an input. */
public final class ReadInput extends Instruction {
  final int target;
  final int input;

  public ReadInput(int target, int input, Span span) {
    super(span);
    this.target = target;
    this.input = input;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    strand.vars[target] = turn.stage.annex().inputs.get(input);
    return next;
  }
}

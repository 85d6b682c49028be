package parley.scenes.machine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.ListTerm;
import parley.kernel.Span;

/**
 * The head of a {@code for} that runs in order. It leaves by its failure exit at the list's end.
 */
public final class NextElement extends Instruction {
  final int remaining;
  final int item;

  public NextElement(int remaining, int item, Span span) {
    super(span);
    this.remaining = remaining;
    this.item = item;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    ListTerm list = Containers.list(Objects.requireNonNull(strand.vars[remaining]));
    if (list.size() == 0) {
      return onFail;
    }
    strand.vars[item] = list.get(0);
    strand.vars[remaining] = list.rest();
    return turn.step(strand, next);
  }
}

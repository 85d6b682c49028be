package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;

/** Copies some slots and clears others: how bindings are saved, and later undone. */
public final class Copy extends Instruction {
  final int[] from;
  final int[] to;
  final int[] cleared;

  public Copy(int[] from, int[] to, int[] cleared, Span span) {
    super(span);
    this.from = from;
    this.to = to;
    this.cleared = cleared;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    @Nullable Term[] vars = strand.vars;
    for (int i = 0; i < from.length; i++) {
      vars[to[i]] = vars[from[i]];
    }
    for (int slot : cleared) {
      vars[slot] = null;
    }
    return next;
  }
}

package parley.scenes.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;

/** Splits a strand into branches, each with its own copy of the variables, and waits for all. */
public abstract sealed class Fork extends Instruction permits Par, ParallelFor {
  Fork(Span span) {
    super(span);
  }

  /** How many branches there will be. */
  abstract int width(@Nullable Term[] vars);

  /** Where branches start, each place once. */
  abstract List<Instruction> entries();

  /** Prepares the variables of one branch, and returns where it starts. */
  abstract Instruction prepare(int branch, @Nullable Term[] vars);

  /** Brings the bindings of branches that all succeeded into the variables of their parent. */
  abstract void merge(List<Branch> branches, @Nullable Term[] vars);

  @Override
  final @Nullable Instruction execute(Strand strand, Turn turn) {
    int width = width(strand.vars);
    if (width == 0) {
      merge(List.of(), strand.vars);
      return next;
    }
    Branches table = turn.stage.annex().branches(turn.stage);
    table.reserve(width, strand.vars.length);
    turn.charge(width * (128 + 4L * strand.vars.length));
    var join = new Join(this, strand, width);
    for (int i = 0; i < width; i++) {
      @Nullable Term[] copy = strand.vars.clone();
      var branch = new Branch(prepare(i, copy), copy, join, table);
      join.branches.add(branch);
      turn.stage.enqueue(branch);
    }
    strand.acted();

    return null;
  }
}

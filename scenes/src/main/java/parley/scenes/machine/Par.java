package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;

/** {@code a par b}: runs every side to its end, and fails if any did. Rule 5. */
public final class Par extends Fork {
  private final List<Instruction> sides;
  final List<int[]> bound;

  /** Takes where each side starts, and the slots that each may bind. */
  public Par(List<? extends Instruction> sides, List<int[]> bound, Span span) {
    super(span);
    this.sides = new ArrayList<>(sides);
    this.bound = bound;
  }

  @Override
  int width(@Nullable Term[] vars) {
    return sides.size();
  }

  @Override
  List<Instruction> entries() {
    return sides;
  }

  @Override
  Instruction prepare(int branch, @Nullable Term[] vars) {
    return sides.get(branch);
  }

  @Override
  void merge(List<Branch> branches, @Nullable Term[] vars) {
    for (int side = 0; side < branches.size(); side++) {
      for (int slot : bound.get(side)) {
        vars[slot] = branches.get(side).vars[slot];
      }
    }
  }

  @Override
  void relink(UnaryOperator<Instruction> target) {
    super.relink(target);
    sides.replaceAll(target);
  }
}

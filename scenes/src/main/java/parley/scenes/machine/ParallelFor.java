package parley.scenes.machine;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.kernel.ListTerm;
import parley.kernel.Span;
import parley.kernel.Term;

/** {@code for $x in list par body}: a branch for each element. */
public final class ParallelFor extends Fork {
  final Template list;
  final int item;
  final @Nullable Template yielded;
  final int collected;
  private Instruction body;

  /** The list of what the branches yield, if they do, goes to the slot {@code collected}. */
  public ParallelFor(
      Template list,
      int item,
      Instruction body,
      @Nullable Template yielded,
      int collected,
      Span span) {
    super(span);
    this.list = list;
    this.item = item;
    this.body = body;
    this.yielded = yielded;
    this.collected = collected;
  }

  @Override
  int width(@Nullable Term[] vars) {
    return list.value(vars).asList().size();
  }

  @Override
  List<Instruction> entries() {
    return List.of(body);
  }

  @Override
  Instruction prepare(int branch, @Nullable Term[] vars) {
    vars[item] = list.value(vars).asList().get(branch);
    return body;
  }

  @Override
  void merge(List<Branch> branches, @Nullable Term[] vars) {
    if (yielded != null) {
      var values = new Term[branches.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = yielded.value(branches.get(i).vars);
      }
      vars[collected] = ListTerm.owning(values);
    }
  }

  @Override
  void relink(UnaryOperator<Instruction> target) {
    super.relink(target);
    body = target.apply(body);
  }
}

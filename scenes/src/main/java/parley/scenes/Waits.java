package parley.scenes;

import java.util.List;
import java.util.function.Predicate;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.Op;

/** What can be told of the body of a {@code waitfor} without running it. */
final class Waits {
  private Waits() {}

  /** Whether it consumes a message on every way to success. */
  static boolean consumes(Op op) {
    return switch (op) {
      case Op.Receive _ -> true;
      case Op.Then _, Op.Par _ -> op.parts().stream().anyMatch(Waits::consumes);
      case Op.Or _, Op.WaitFor _ -> op.parts().stream().allMatch(Waits::consumes);
      case Op.Nothing _, Op.Call _, Op.For _, Op.Compute _, Op.Send _ -> false;
    };
  }

  /** Whether it may ask a mind and then fail. A jump cannot: it leaves the wait behind. */
  static boolean mayAsk(Op op, boolean last, Declared declared, Predicate<Op.Call> leadsBack) {
    if (op instanceof Op.Compute compute && compute.value() instanceof Expr.Apply call) {
      return declared.builtin(call) == null;
    } else if (op instanceof Op.Call call) {
      return !(last && leadsBack.test(call));
    }
    List<Op> parts = op.parts();
    for (int i = 0; i < parts.size(); i++) {
      boolean keepsLast =
          op instanceof Op.Then
              ? i == parts.size() - 1
              : op instanceof Op.Or || op instanceof Op.WaitFor;
      if (mayAsk(parts.get(i), last && keepsLast, declared, leadsBack)) {
        return true;
      }
    }
    return false;
  }

  /** The receives that it can reach before it has consumed anything. */
  static void firstReceives(Op op, List<Op.Receive> found) {
    if (op instanceof Op.Receive receive) {
      found.add(receive);
    } else if (!(op instanceof Op.WaitFor)) {
      for (Op part : op.parts()) {
        firstReceives(part, found);
        if (op instanceof Op.Then && consumes(part)) {
          return;
        }
      }
    }
  }
}

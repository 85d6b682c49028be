package parley.scenes;

import java.util.List;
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

  /** Whether it may put a question to a mind. */
  static boolean mayAsk(Op op, Declared declared) {
    if (op instanceof Op.Compute compute && compute.value() instanceof Expr.Apply call) {
      return declared.builtin(call.name()) == null;
    }
    return op instanceof Op.Call || op.parts().stream().anyMatch(part -> mayAsk(part, declared));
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

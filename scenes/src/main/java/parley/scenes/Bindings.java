package parley.scenes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.Expr.Variable;
import parley.scenes.syntax.Op;

/** Which variables an operation mentions, and which of them it may bind. */
final class Bindings {
  private Bindings() {}

  /** The terms that stand directly in an operation. */
  static List<Expr> terms(Op op) {
    var terms = new ArrayList<Expr>();
    switch (op) {
      case Op.Call call -> terms.addAll(call.args());
      case Op.Send send -> terms.addAll(List.of(send.message(), send.name(), send.role()));
      case Op.Receive it -> terms.addAll(List.of(it.message(), it.name(), it.role()));
      case Op.Compute compute -> {
        assigned(op, terms::add);
        terms.add(compute.value());
      }
      case Op.For loop -> {
        assigned(op, terms::add);
        terms.addAll(List.of(loop.item(), loop.list()));
        if (loop.yielded() != null) {
          terms.add(loop.yielded());
        }
      }
      case Op.WaitFor wait when wait.timeout() != null && wait.timeout().when() != null ->
          terms.add(wait.timeout().when());
      default -> {}
    }
    return terms;
  }

  /** Visits the variables that a pattern binds if they are free. A built-in's are only read. */
  static void inPattern(Expr pattern, Consumer<Variable> visitor) {
    if (pattern instanceof Variable variable) {
      visitor.accept(variable);
    } else if (!(pattern instanceof Expr.Apply)) {
      pattern.parts().forEach(part -> inPattern(part, visitor));
    }
  }

  static void received(Op.Receive receive, Consumer<Variable> visitor) {
    receive.message().args().forEach(arg -> inPattern(arg, visitor));
    inPattern(receive.name(), visitor);
    inPattern(receive.role(), visitor);
  }

  private static void assigned(Op op, Consumer<Variable> visitor) {
    if (op instanceof Op.Compute compute && compute.target() != null) {
      visitor.accept(compute.target());
    } else if (op instanceof Op.For loop && loop.target() != null) {
      visitor.accept(loop.target());
    }
  }

  /**
   * Visits each place where an operation, started at the point that the scope has reached, may bind
   * a variable. The bindings inside a {@code for} outlast it only when it fails.
   */
  static void made(Op op, Scope scope, boolean insideLoops, Consumer<Variable> visitor) {
    assigned(op, visitor);
    if (op instanceof Op.Receive receive) {
      received(
          receive,
          variable -> {
            if (!scope.known.must().get(scope.slot(variable))) {
              visitor.accept(variable);
            }
          });
    } else if (op instanceof Op.For loop) {
      if (!insideLoops) {
        return;
      }
      visitor.accept(loop.item());
    }
    op.parts().forEach(part -> made(part, scope, insideLoops, visitor));
  }

  /** The slots that an operation may have changed when it ends, in success or failure. */
  static BitSet changed(Op op, Scope scope) {
    var slots = new BitSet();
    made(op, scope, true, variable -> slots.set(scope.slot(variable)));
    return slots;
  }
}

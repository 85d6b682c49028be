package parley.scenes.syntax;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scenes.syntax.Expr.Apply;
import parley.scenes.syntax.Expr.Variable;

/** An operation as it is written. A chain of one operator is one node, however long it is. */
public sealed interface Op {
  /** Where it stands. */
  Span span();

  /** The operations directly inside this one. */
  default List<Op> parts() {
    return switch (this) {
      case Then then -> then.steps();
      case Or or -> or.choices();
      case Par par -> par.sides();
      case WaitFor wait ->
          wait.timeout() == null
              ? List.of(wait.body())
              : List.of(wait.body(), wait.timeout().handler());
      case For loop -> List.of(loop.body());
      case Nothing _, Call _, Compute _, Send _, Receive _ -> List.of();
    };
  }

  /** Visits this operation and every operation inside it. */
  default void walk(Consumer<Op> visitor) {
    visitor.accept(this);
    for (Op part : parts()) {
      part.walk(visitor);
    }
  }

  /** {@code a then b}. */
  record Then(List<Op> steps, Span span) implements Op {}

  /** {@code a or b}. */
  record Or(List<Op> choices, Span span) implements Op {}

  /** {@code a par b}. */
  record Par(List<Op> sides, Span span) implements Op {}

  /** {@code e}. */
  record Nothing(Span span) implements Op {}

  /** {@code agent(args)}. */
  record Call(List<Expr> args, Span span) implements Op {}

  /** {@code waitfor body}, with a timeout unless it never gives up. */
  record WaitFor(Op body, @Nullable Timeout timeout, Span span) implements Op {}

  /**
   * When a wait gives up, and what it does then.
   *
   * @param when a duration constant, a variable that holds a deadline, or null for {@code idle}
   * @param handler what runs then
   */
  record Timeout(@Nullable Expr when, Op handler) {}

  /** {@code $target = for $item in list par body yield $yielded}. */
  record For(
      @Nullable Variable target,
      Variable item,
      Expr list,
      boolean parallel,
      Op body,
      @Nullable Variable yielded,
      Span span)
      implements Op {}

  /** {@code $target = value}, or a bare decision or built-in. */
  record Compute(@Nullable Variable target, Expr value, Span span) implements Op {}

  /** {@code message => agent(name, role)}. */
  record Send(Apply message, Expr name, Expr role, Span span) implements Op {}

  /** {@code message <= agent(name, role)}. */
  record Receive(Apply message, Expr name, Expr role, Span span) implements Op {}
}

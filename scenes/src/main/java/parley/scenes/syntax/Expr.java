package parley.scenes.syntax;

import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import parley.kernel.Span;
import parley.kernel.Term;

/** A term as it is written. Its place decides whether it is a value or a pattern. */
public sealed interface Expr {
  /** Where it stands. */
  Span span();

  /** The terms directly inside this one. */
  default List<Expr> parts() {
    return switch (this) {
      case ListOf list -> list.elements();
      case RecordOf record -> List.copyOf(record.fields().values());
      case Apply apply -> apply.args();
      case Variable _, Constant _, Wildcard _ -> List.of();
    };
  }

  /** Visits this term and every term inside it. */
  default void walk(Consumer<Expr> visitor) {
    visitor.accept(this);
    for (Expr part : parts()) {
      part.walk(visitor);
    }
  }

  /** {@code $name}. */
  record Variable(String name, Span span) implements Expr {
    @Override
    public String toString() {
      return "$" + name;
    }
  }

  /** A symbol, agent, role, number, duration, text or boolean. */
  record Constant(Term value, Span span) implements Expr {}

  /** {@code _}. */
  record Wildcard(Span span) implements Expr {}

  /** {@code [a, b]}. */
  record ListOf(List<Expr> elements, Span span) implements Expr {}

  /** <code>{name: a}</code>. */
  record RecordOf(SequencedMap<String, Expr> fields, Span span) implements Expr {}

  /** {@code name(a, b)}: a built-in, a decision, an input or a message. */
  record Apply(String name, List<Expr> args, Span span) implements Expr {}
}

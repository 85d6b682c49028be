package parley.commitments.rules;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A precondition or a goal. */
public sealed interface Formula {
  /** What always holds. */
  static Formula always() {
    return new All(List.of());
  }

  /** A fact holds. */
  record Holds(Shape fact) implements Formula {}

  /** A commitment is in the state as it stands, or detached. */
  record Open(Shape.Node commitment) implements Formula {}

  /** No values of its other variables make a formula true. */
  record Not(Formula formula) implements Formula {}

  /** All are true. Negations come last, once the others have bound what they can. */
  record All(List<Formula> parts) implements Formula {
    public All {
      parts =
          parts.stream()
              .flatMap(it -> it instanceof All inner ? inner.parts.stream() : Stream.of(it))
              .sorted(Comparator.comparing(Formula::denies))
              .toList();
    }
  }

  /** One is true. */
  record Any(List<Formula> parts) implements Formula {}

  /** The facts that it speaks of. */
  default Stream<Shape> facts() {
    return switch (this) {
      case Holds(Shape fact) -> Stream.of(fact);
      case Open(Shape.Node commitment) -> Stream.of(commitment);
      case Not(Formula formula) -> formula.facts();
      case All(List<Formula> parts) -> parts.stream().flatMap(Formula::facts);
      case Any(List<Formula> parts) -> parts.stream().flatMap(Formula::facts);
    };
  }

  /** Whether making it true always gives the variable in a slot a value. */
  default boolean binds(int slot) {
    return switch (this) {
      case Holds(Shape fact) -> fact.bindsIfItHolds(slot);
      case Open(Shape.Node commitment) ->
          commitment.base().variables().anyMatch(it -> it.slot() == slot);
      case Not _ -> false;
      case All(List<Formula> parts) -> parts.stream().anyMatch(it -> it.binds(slot));
      case Any(List<Formula> parts) -> parts.stream().allMatch(it -> it.binds(slot));
    };
  }

  /** Whether it has a {@code not} in it. */
  default boolean denies() {
    return has(Not.class::isInstance);
  }

  /** Whether adding facts can make it false. */
  default boolean negates() {
    return has(it -> it instanceof Not || it instanceof Open);
  }

  private boolean has(Predicate<Formula> kind) {
    return switch (this) {
      case All(List<Formula> parts) -> parts.stream().anyMatch(it -> it.has(kind));
      case Any(List<Formula> parts) -> parts.stream().anyMatch(it -> it.has(kind));
      default -> kind.test(this);
    };
  }
}

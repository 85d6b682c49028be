package parley.dialogue;

import java.util.List;
import java.util.Objects;

/**
 * What comes of a step.
 *
 * @param <I> what partners send
 * @param <O> what they are sent
 * @param <S> the agent's state
 * @param unused the inputs that are left, usually a tail of those that the step was given
 * @param outputs what goes to the next partner in the order, once the changes are made
 * @param state the new state
 * @param done whether the dialogue ends here
 * @param changes what else is to be done, in this order
 */
public record Turn<I, O, S>(
    LazyList<I> unused, LazyList<O> outputs, S state, boolean done, List<Change<I, O>> changes) {
  /** No part may be null. */
  public Turn {
    Objects.requireNonNull(unused, "the unused inputs are null");
    Objects.requireNonNull(outputs, "the outputs are null");
    Objects.requireNonNull(state, "the state is null");
  }

  /** A turn that ends the dialogue, or does not. */
  public static <I, O, S> Turn<I, O, S> of(
      LazyList<I> unused, LazyList<O> outputs, S state, boolean done) {
    return new Turn<>(unused, outputs, state, done, List.of());
  }

  /** A turn after which the next partner has its own. */
  public static <I, O, S> Turn<I, O, S> next(LazyList<I> unused, LazyList<O> outputs, S state) {
    return of(unused, outputs, state, false);
  }

  /** The same, with changes. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <I, O, S> Turn<I, O, S> next(
      LazyList<I> unused, LazyList<O> outputs, S state, Change<I, O>... changes) {
    return new Turn<>(unused, outputs, state, false, List.of(changes));
  }

  /** A turn that ends the dialogue. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <I, O, S> Turn<I, O, S> last(
      LazyList<I> unused, LazyList<O> outputs, S state, Change<I, O>... changes) {
    return new Turn<>(unused, outputs, state, true, List.of(changes));
  }
}

package parley.dialogue;

import java.util.List;
import java.util.function.Function;

/**
 * An {@link IDialogue} with one partner, who gets the outputs of its own step.
 *
 * @param <I> what the partner sends
 * @param <O> what it is sent
 * @param <R> the result
 */
public final class Dialogue<I, O, R> {
  private final IDialogue<I, O, R> general;

  private Dialogue(IDialogue<I, O, R> general) {
    this.general = general;
  }

  /** Makes one, and computes nothing. The last function makes the result of the last state. */
  public static <I, O, S, R> Dialogue<I, O, R> of(
      LazyList<I> inputs, S state, Step<I, O, S> step, Function<? super S, ? extends R> result) {
    return new Dialogue<>(IDialogue.of(List.of(inputs), state, List.of(step), result));
  }

  /** Gives it the name by which errors know it. */
  public Dialogue<I, O, R> named(String name) {
    general.named(name);
    return this;
  }

  /** Hands over the outputs, {@linkplain IDialogue#outputs(String) once}. */
  public LazyList<O> outputs() {
    return general.outputs(0);
  }

  /** What is left of the inputs at the end, for a following dialogue. */
  public LazyList<I> unused() {
    return general.unused(0);
  }

  /** Runs the dialogue to its end, and gives its result. */
  public R result() {
    return general.result();
  }
}

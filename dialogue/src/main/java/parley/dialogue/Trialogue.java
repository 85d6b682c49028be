package parley.dialogue;

import java.util.List;
import java.util.function.Function;

/**
 * An {@link IDialogue} with two partners. The step that reads from each writes to the other.
 *
 * @param <A> what the first partner sends
 * @param <B> what the second is sent
 * @param <C> what the second sends
 * @param <D> what the first is sent
 * @param <R> the result
 */
@SuppressWarnings("unchecked") // Each list meets only the step, and the method, of its own type.
public final class Trialogue<A, B, C, D, R> {
  private final IDialogue<Object, Object, R> general;

  private Trialogue(IDialogue<Object, Object, R> general) {
    this.general = general;
  }

  /** Makes one, and computes nothing. The last function makes the result of the last state. */
  public static <A, B, C, D, S, R> Trialogue<A, B, C, D, R> of(
      LazyList<A> first,
      LazyList<C> second,
      S state,
      Step<A, B, S> firstStep,
      Step<C, D, S> secondStep,
      Function<? super S, ? extends R> result) {
    return new Trialogue<>(
        IDialogue.of(
            List.of((LazyList<Object>) first, (LazyList<Object>) second),
            state,
            List.of((Step<Object, Object, S>) firstStep, (Step<Object, Object, S>) secondStep),
            result));
  }

  /** Gives it the name by which errors know it. */
  public Trialogue<A, B, C, D, R> named(String name) {
    general.named(name);
    return this;
  }

  /** Hands over what the first partner is sent, {@linkplain IDialogue#outputs(String) once}. */
  public LazyList<D> toFirst() {
    return (LazyList<D>) general.outputs(0);
  }

  /** Hands over what the second partner is sent, once. */
  public LazyList<B> toSecond() {
    return (LazyList<B>) general.outputs(1);
  }

  /** What is left of the first partner's inputs at the end. */
  public LazyList<A> unusedOfFirst() {
    return (LazyList<A>) general.unused(0);
  }

  /** What is left of the second partner's inputs at the end. */
  public LazyList<C> unusedOfSecond() {
    return (LazyList<C>) general.unused(1);
  }

  /** Runs the dialogue to its end, and gives its result. */
  public R result() {
    return general.result();
  }
}

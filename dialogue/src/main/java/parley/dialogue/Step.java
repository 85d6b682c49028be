package parley.dialogue;

import java.util.function.Function;

/**
 * What an agent does when it is one partner's turn. It must be pure, as it may be dropped and run
 * again: the same inputs and state give the same turn, and nothing else happens.
 *
 * @param <I> what the partner sends
 * @param <O> what the next partner is sent
 * @param <S> the agent's state
 */
@FunctionalInterface
public interface Step<I, O, S> extends WideStep<I, O, S> {
  /** Reads any of the inputs that earlier steps have left, or none. */
  Turn<I, O, S> take(LazyList<I> inputs, S state);

  @Override
  default Turn<I, O, S> take(LazyList<I> inputs, S state, Partners<I> partners) {
    return take(inputs, state);
  }

  /**
   * A step that is run only when there is an input, and ends the dialogue when the inputs end. A
   * live dialogue need not try it to find out that it waits, which is much faster.
   */
  static <I, O, S> Step<I, O, S> reading(Step<I, O, S> step) {
    return new Reading<>(step);
  }

  /** A {@link #reading} step that passes one input on, and does not compute it. */
  static <M, S> Step<M, M, S> forward() {
    return reading(new Forward<>());
  }

  /** A {@link #reading} step that passes on a function of one input, computed if it is needed. */
  static <I, O, S> Step<I, O, S> map(Function<? super I, ? extends O> function) {
    return reading((inputs, state) ->
        Turn.next(
            inputs.tail(),
            LazyList.delayed(inputs.lazyHead().<O>map(function), LazyList.<O>empty()),
            state));
  }
}

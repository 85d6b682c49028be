package parley.dialogue;

/**
 * A {@link Step} that also sees the other partners, and what their steps have left.
 *
 * @param <I> what partners send
 * @param <O> what they are sent
 * @param <S> the agent's state
 */
@FunctionalInterface
public interface WideStep<I, O, S> {
  /** Takes a turn. The view of the partners is good until it returns; the lists in it, for ever. */
  Turn<I, O, S> take(LazyList<I> inputs, S state, Partners<I> partners);
}

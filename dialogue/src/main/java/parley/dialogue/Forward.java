package parley.dialogue;

/** The step that passes one input on. */
final class Forward<M, S> implements Step<M, M, S> {
  @Override
  public Turn<M, M, S> take(LazyList<M> inputs, S state) {
    return Turn.next(inputs.tail(), new LazyList<>(inputs.element(), LazyList.empty()), state);
  }
}

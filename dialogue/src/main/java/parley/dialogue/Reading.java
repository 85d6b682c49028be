package parley.dialogue;

/** A step that is known to begin by looking for an input. */
record Reading<I, O, S>(Step<I, O, S> step) implements Step<I, O, S> {
  @Override
  public Turn<I, O, S> take(LazyList<I> inputs, S state) {
    return inputs.isEmpty() ? Turn.last(inputs, LazyList.empty(), state) : step.take(inputs, state);
  }
}

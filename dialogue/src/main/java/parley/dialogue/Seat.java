package parley.dialogue;

import org.jspecify.annotations.Nullable;

/** One partner's place in a {@link Ring}. What its streams are made of is left to the kind. */
abstract class Seat<I, O, S> {
  final String partner;

  /** What no step has used. */
  LazyList<I> inputs;

  String stepName = "";
  @Nullable WideStep<I, O, S> step;

  /** The step without its wrappers, unless it is wide. Each call by an interface costs a search. */
  @Nullable Step<I, O, S> narrow;

  Seat<I, O, S> next = this;
  Seat<I, O, S> previous = this;
  boolean seated;

  Seat(String partner, LazyList<I> inputs) {
    this.partner = partner;
    this.inputs = inputs;
  }

  /** Takes what a step has left of the inputs. */
  abstract void keep(LazyList<I> unused);

  abstract void send(LazyList<O> outputs);

  /** It has been removed, and is sent nothing more. */
  abstract void close();
}

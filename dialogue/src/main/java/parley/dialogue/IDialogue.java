package parley.dialogue;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import parley.kernel.KindException;
import parley.kernel.Notation;

/**
 * One agent's conversation with any number of partners. They take turns in their order: a step
 * reads from its own partner, and its outputs go to the next. Making one computes nothing; a step
 * runs when someone needs what comes of it.
 *
 * @param <I> what partners send
 * @param <O> what they are sent
 * @param <R> its result
 */
public final class IDialogue<I, O, R> {
  private final Demand<I, O, ?> demand;
  private final List<String> partners;
  private final Lazy<R> result;

  private <S> IDialogue(
      Script<I, O, S> script,
      Map<String, LazyList<I>> inputs,
      S state,
      Function<? super S, ? extends R> result) {
    var own = new Demand<>(script, inputs, state);
    this.demand = own;
    this.partners = List.copyOf(script.partners.keySet());
    this.result = Lazy.later(() -> result.apply(own.finish()));
  }

  /**
   * A dialogue with a list of inputs and a step for each partner. These are named {@code partner
   * 0}, {@code partner 1} and so on.
   *
   * @param result what makes the result of the last state
   */
  public static <I, O, S, R> IDialogue<I, O, R> of(
      List<LazyList<I>> inputs,
      S state,
      List<Step<I, O, S>> steps,
      Function<? super S, ? extends R> result) {
    return numbered(inputs, state, steps, result);
  }

  /** A dialogue with one step over the streams of all its partners. */
  public static <I, O, S, R> IDialogue<I, O, R> joint(
      List<LazyList<I>> inputs,
      S state,
      JointStep<I, O, S> step,
      Function<? super S, ? extends R> result) {
    return numbered(inputs, state, Collections.nCopies(inputs.size(), step.widened()), result);
  }

  /**
   * A dialogue whose partners and steps have names, and so can {@link Change}.
   *
   * @param inputs those of each partner, and of any that may join
   */
  public static <I, O, S, R> IDialogue<I, O, R> of(
      Map<String, LazyList<I>> inputs,
      S state,
      Script<I, O, S> script,
      Function<? super S, ? extends R> result) {
    return new IDialogue<>(script, inputs, state, result);
  }

  private static <I, O, S, R> IDialogue<I, O, R> numbered(
      List<LazyList<I>> inputs,
      S state,
      List<? extends WideStep<I, O, S>> steps,
      Function<? super S, ? extends R> result) {
    if (inputs.size() != steps.size()) {
      throw new KindException(
          "each partner needs a step, but there are inputs for "
              + Notation.count(inputs.size(), "partner")
              + " and "
              + Notation.count(steps.size(), "step"));
    }
    var script = new Script<I, O, S>();
    var named = new HashMap<String, LazyList<I>>();
    for (int i = 0; i < inputs.size(); i++) {
      script.partner("partner " + i, steps.get(i));
      named.put("partner " + i, inputs.get(i));
    }
    return new IDialogue<>(script, named, state, result);
  }

  /** Gives it the name by which errors know it. */
  public IDialogue<I, O, R> named(String name) {
    demand.name = name;
    return this;
  }

  /**
   * Hands over all that a partner is sent. Until then the dialogue keeps that, and afterwards it
   * does not.
   *
   * @throws IllegalStateException the second time
   */
  public LazyList<O> outputs(String partner) {
    return demand.outlet(partner).handOver();
  }

  /** The same, by a partner's place in the first order, counted from 0. */
  public LazyList<O> outputs(int partner) {
    return outputs(partners.get(partner));
  }

  /** What is left of a partner's inputs at the end. To read it runs the dialogue that far. */
  public LazyList<I> unused(String partner) {
    Outlet<I, O, ?> outlet = demand.outlet(partner);
    return LazyList.later(() -> {
      demand.finish();
      return outlet.inputs;
    });
  }

  /** The same, by a partner's place in the first order. */
  public LazyList<I> unused(int partner) {
    return unused(partners.get(partner));
  }

  /**
   * Runs the dialogue to its end, and gives its result.
   *
   * @throws KnotException if a step needs what only a later one can give
   */
  public R result() {
    return result.get();
  }
}

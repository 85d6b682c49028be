package parley.dialogue;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import parley.kernel.KindException;

/**
 * Steps by name, and the partners with which a dialogue begins. A dialogue takes a copy, so one
 * script can start many.
 *
 * @param <I> what partners send
 * @param <O> what they are sent
 * @param <S> the agent's state
 */
public final class Script<I, O, S> {
  final Map<String, WideStep<I, O, S>> steps = new HashMap<>();

  /** The name of each partner's step, in the order of their turns. */
  final Map<String, String> partners = new LinkedHashMap<>();

  /** Makes one with no step and no partner. */
  public Script() {}

  /** Registers a step. */
  public Script<I, O, S> step(String name, Step<I, O, S> step) {
    return step(name, (WideStep<I, O, S>) step);
  }

  /** Registers a step that sees the other partners. */
  public Script<I, O, S> step(String name, WideStep<I, O, S> step) {
    if (steps.putIfAbsent(name, Objects.requireNonNull(step)) != null) {
      throw new KindException("there is a step named " + name + " already");
    }
    return this;
  }

  /** Adds a partner at the end of the order, with the step of a name. */
  public Script<I, O, S> partner(String name, String step) {
    if (partners.putIfAbsent(name, step) != null) {
      throw new KindException("there is a partner named " + name + " already");
    }
    return this;
  }

  /** Adds a partner with a step of its own, which is registered under its name. */
  public Script<I, O, S> partner(String name, Step<I, O, S> step) {
    return step(name, step).partner(name, name);
  }

  /** The same, for a step that sees the other partners. */
  public Script<I, O, S> partner(String name, WideStep<I, O, S> step) {
    return step(name, step).partner(name, name);
  }
}

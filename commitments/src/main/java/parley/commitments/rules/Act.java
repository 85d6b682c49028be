package parley.commitments.rules;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * An action with values for its parameters. In an offer to a mind, null stands for one that the
 * mind is left to choose.
 */
public record Act(Action action, List<@Nullable Term> args) {
  /** The act that some bindings of an action's slots give. */
  static Act of(Action action, @Nullable Term[] bound) {
    return new Act(action, Arrays.asList(Arrays.copyOf(bound, action.parameters().size())));
  }

  /** Bindings in which only its parameters have values. */
  @Nullable Term[] bindings() {
    var bound = new @Nullable Term[action.slots()];
    for (int i = 0; i < args.size(); i++) {
      bound[i] = args.get(i);
    }
    return bound;
  }

  /**
   * The same act with the facts that it adds made once, so that all the copies of a state share
   * them.
   */
  public Act shared() {
    @Nullable Term[] bound = bindings();
    List<Effect> effects =
        action.effects().stream()
            .map(effect ->
                effect instanceof Effect.Add it && it.fact().ground(bound) instanceof Term fact
                    ? new Effect.Add(new Shape.Value(fact), it.within())
                    : effect)
            .toList();
    return new Act(
        new Action(
            action.index(),
            action.name(),
            action.role(),
            action.parameters(),
            action.precondition(),
            effects,
            action.slots(),
            action.place()),
        args);
  }

  /** Its message. A parameter that is left open is the symbol of its name, with its {@code $}. */
  public Compound message() {
    var values = new Term[args.size()];
    Arrays.setAll(
        values,
        i ->
            args.get(i) instanceof Term value
                ? value
                : new Symbol("$" + action.parameters().get(i).name()));
    return new Compound(action.name(), ListTerm.owning(values));
  }

  /** As a mind is offered it: its bare name, if it has no parameter. */
  public Term term() {
    return args.isEmpty() ? action.name() : message();
  }
}

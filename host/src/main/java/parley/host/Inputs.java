package parley.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.Input;
import parley.kernel.LimitException;
import parley.kernel.Name;
import parley.kernel.Protocol;
import parley.kernel.Spelling;
import parley.kernel.Term;

/** Holds the inputs of a conversation to their declarations. */
public final class Inputs {
  private Inputs() {}

  /**
   * The input of a name.
   *
   * @throws BadInputException if the protocol has none
   */
  public static Input named(String name, Protocol protocol) {
    for (Input input : protocol.inputs()) {
      if (input.name().equals(Name.normal(name))) {
        return input;
      }
    }
    throw new BadInputException(
        null,
        protocol.name() + " has no input named `" + name + "`",
        Spelling.suggestOrList(name, protocol.inputs().stream().map(Input::name).toList()));
  }

  /**
   * Admits the value of an input into a map.
   *
   * @throws BadInputException if there is no such input, or the value is not of its type
   */
  public static void put(
      Map<String, Term> values, String name, @Nullable Object value, Protocol protocol) {
    Input input = named(name, protocol);
    try {
      values.put(input.name(), input.type().admit(Term.of(value), protocol.vocabulary()));
    } catch (IllegalArgumentException | LimitException e) {
      throw refusal(input, e);
    }
  }

  /** The preset values, overridden by a conversation's own, and filled up at random if allowed. */
  public static Map<String, Term> complete(
      Map<String, Term> preset,
      Map<String, ?> own,
      @Nullable RandomGenerator random,
      Protocol protocol) {
    if (own.isEmpty() && preset.size() == protocol.inputs().size()) {
      return preset;
    }
    var values = new HashMap<>(preset);
    own.forEach((name, value) -> put(values, name, value, protocol));
    List<Input> missing =
        protocol.inputs().stream().filter(input -> !values.containsKey(input.name())).toList();
    if (random == null && !missing.isEmpty()) {
      throw new BadInputException(missing.stream().map(Inputs::missing).toList());
    }
    for (Input input : missing) {
      try {
        values.put(
            input.name(),
            RandomValues.of(input.type(), Objects.requireNonNull(random), protocol.cast()));
      } catch (IllegalArgumentException | LimitException e) {
        throw refusal(input, e);
      }
    }
    return values;
  }

  private static Diagnostic missing(Input input) {
    return new Diagnostic(
            Diagnostic.ERROR, input.place(), "the input " + input.name() + " has no value")
        .hint("give it one with --input " + input.name() + "=VALUE, or try --random 1");
  }

  private static BadInputException refusal(Input input, RuntimeException cause) {
    return new BadInputException(
        input.place(), "bad value for the input " + input.name() + ": " + cause.getMessage(), null);
  }
}

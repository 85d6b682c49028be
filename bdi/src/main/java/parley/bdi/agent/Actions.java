package parley.bdi.agent;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.bdi.syntax.Program;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.kernel.Spelling;

/** The internal actions, by name. */
public final class Actions implements Program.Library {
  /** The library where there is no environment. */
  public static final Actions LIBRARY = new Actions();

  /** The arity of an action that takes any number of arguments. */
  static final int MANY = Integer.MAX_VALUE;

  private record Entry(int least, int most, Predicate<Call> body) {}

  private final Map<String, Entry> entries;

  /** The arity of each action of the environment. */
  private final Map<String, Integer> outward;

  private Actions(Map<String, Entry> entries, Map<String, Integer> outward) {
    this.entries = entries;
    this.outward = outward;
  }

  private Actions() {
    this(new HashMap<>(), Map.of());
    AgentActions.addTo(this);
    ListActions.addTo(this);
    TermActions.addTo(this);
  }

  /** The same, with some actions of an environment and their arities. */
  public Actions with(Map<String, Integer> actions) {
    return new Actions(entries, actions);
  }

  @Override
  public void checkOutward(String name, int arity, Span place) {
    if (outward.isEmpty()) {
      throw new BadInputException(
          place,
          "the action " + name + " is not supported, as there is no environment",
          "a goal starts with !, a test with ?, and an internal action with a dot");
    } else if (!(outward.get(name) instanceof Integer wanted)) {
      throw new BadInputException(
          place,
          "the machine has no action named " + name,
          Spelling.suggestOrList(name, new TreeSet<>(outward.keySet())));
    } else if (wanted != arity) {
      throw new BadInputException(
          place, name + " takes " + Notation.count(wanted, "argument") + ", not " + arity, null);
    }
  }

  void add(String name, int least, int most, Predicate<Call> body) {
    entries.put(name, new Entry(least, most, body));
  }

  /** Adds one that always succeeds. */
  void addEffect(String name, int least, int most, Consumer<Call> body) {
    add(
        name,
        least,
        most,
        call -> {
          body.accept(call);
          return true;
        });
  }

  static boolean perform(Call call) {
    Entry entry = LIBRARY.entries.get(call.action.name);
    if (entry == null || call.arity() < entry.least || call.arity() > entry.most) {
      throw new KindException(String.valueOf(LIBRARY.objection(call.action.name, call.arity())));
    }
    return entry.body.test(call);
  }

  @Override
  public @Nullable String objection(String name, int arity) {
    if (!(entries.get(name) instanceof Entry entry)) {
      return "the internal action " + name + " is not supported";
    }
    return arity < entry.least || arity > entry.most
        ? name + " with " + Notation.count(arity, "argument") + " is not supported"
        : null;
  }

  @Override
  public boolean isFunction(String name, int arity) {
    return Evaluator.isFunction(name, arity);
  }

  @Override
  public Collection<String> performatives() {
    return Mail.PERFORMATIVES;
  }

  @Override
  public Collection<String> names() {
    return new TreeSet<>(entries.keySet());
  }
}

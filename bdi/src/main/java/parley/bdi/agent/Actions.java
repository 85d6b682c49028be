package parley.bdi.agent;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.bdi.syntax.Program;
import parley.kernel.KindException;
import parley.kernel.Notation;

/** The internal actions, by name. */
public final class Actions implements Program.Library {
  /** The one library. */
  public static final Actions LIBRARY = new Actions();

  /** The arity of an action that takes any number of arguments. */
  static final int MANY = Integer.MAX_VALUE;

  private record Entry(int least, int most, Predicate<Call> body) {}

  private final Map<String, Entry> entries = new HashMap<>();

  private Actions() {
    AgentActions.addTo(this);
    ListActions.addTo(this);
    TermActions.addTo(this);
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
  public Collection<String> names() {
    return new TreeSet<>(entries.keySet());
  }
}

package parley.commitments.rules;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.Saved;
import parley.kernel.Term;

/**
 * One copy of the state of a machine. It is always normalised, by figure 5 of the paper. Each
 * commitment is looked at again only when a fact comes that could change it, so the cost of a
 * change does not depend on how many are open.
 */
public final class State {
  /** Hears of each change. */
  public interface Observer {
    /** A fact has come or gone. */
    default void changed(Term fact) {}

    /** A commitment has been made, perhaps in the place of one that was delegated or assigned. */
    default void made(Term commitment, long within, @Nullable Term predecessor) {}

    /** A conditional commitment has become a base-level one. */
    default void detached(Term conditional, Term base) {}

    /** An open commitment has taken the place of one that was delegated or assigned. */
    default void inherited(Term commitment, Term predecessor) {}

    /** A commitment that is open has been promised with less time than it had. */
    default void hastened(Term commitment, long within) {}

    /** A commitment has gone, for a reason such as {@code discharged}. */
    default void ended(Term commitment, String how) {}
  }

  final Facts facts = new Facts();
  private final Observer observer;

  /**
   * The milliseconds that each commitment with a deadline has. A conditional one that a debt has
   * superseded stays here, and hastens that debt once its condition holds, so no order of actions
   * loses a deadline.
   */
  private final Map<Term, Long> deadlines = new HashMap<>();

  /** The facts that have closed each base-level commitment. */
  private final Shelf<Term> closures = new Shelf<>();

  /** The commitments that each fact may change by coming. */
  private final Shelf<Term> watchers = new Shelf<>();

  private final Queue<Term> unsettled = new ArrayDeque<>();

  /** Makes one with no fact. */
  public State(Observer observer) {
    this.observer = observer;
  }

  /** Writes it, with every order on which its future depends. */
  public void save(Saved out) {
    out.putEach(facts.all(), out::put);
    out.putEach(deadlines.entrySet(), it -> out.put(it.getKey()).put(it.getValue()));
    for (Shelf<Term> shelf : List.of(closures, watchers)) {
      out.putEach(shelf.keys(), key -> out.put(key).putEach(shelf.get(key), out::put));
    }
  }

  /** Makes it what was saved, and tells its observer nothing. */
  public void restore(Saved in) {
    List.copyOf(facts.all()).forEach(facts::remove);
    in.each(() -> facts.add(in.term()));
    deadlines.clear();
    in.each(() -> deadlines.put(in.term(), in.term().asLong()));
    for (Shelf<Term> shelf : List.of(closures, watchers)) {
      shelf.keys().clear();
      in.each(() -> {
        Term key = in.term();
        in.each(() -> shelf.add(key, in.term()));
      });
    }
  }

  /** Its facts, the oldest first. */
  public Set<Term> facts() {
    return facts.all();
  }

  /** Its base-level commitments. It is <i>final</i> if there is none. */
  public Set<Term> debts() {
    return facts.named(Commitment.BASE);
  }

  /** The milliseconds that each commitment with a deadline has. */
  public Map<Term, Long> deadlines() {
    return Collections.unmodifiableMap(deadlines);
  }

  /** Whether a fact is there or, if it is a commitment, is implied or closed. */
  public boolean holds(Term fact) {
    // The paper's clause for a condition that holds is met by normalising.
    return facts.contains(fact)
        || (Commitment.of(fact) instanceof Commitment it
            && (facts.contains(it.base()) || isClosed(it) || holds(it.what())));
  }

  boolean isClosed(Commitment commitment) {
    return !closed().isEmpty() && closed().contains(commitment.base());
  }

  Set<Term> closed() {
    return closures.keys();
  }

  boolean isOpen(Commitment commitment) {
    return facts.contains(commitment.fact()) || facts.contains(commitment.base());
  }

  /** Deletes, then adds, and then normalises. */
  public void apply(List<Effect> effects, @Nullable Term[] bound) {
    var doomed = new ArrayList<Term>(0);
    for (Effect effect : effects) {
      if (effect instanceof Effect.Delete(Shape fact)) {
        facts.match(fact, bound, fit -> !doomed.add(Objects.requireNonNull(fact.ground(fit))));
      }
    }
    doomed.forEach(fact -> remove(fact, "deleted"));
    normalise();
    for (Effect effect : effects) {
      switch (effect) {
        case Effect.Add(Shape fact, long within) ->
            add(Objects.requireNonNull(fact.ground(bound)), within, null);
        case Effect.Close it -> close(it, bound);
        case Effect.Delete _ -> {}
      }
    }
    normalise();
  }

  /** Adds some facts with their deadlines, and normalises. */
  public void addAll(Collection<Term> more, Map<Term, Long> theirDeadlines) {
    more.forEach(fact -> add(fact, Effect.NO_DEADLINE, null));
    theirDeadlines.forEach(this::hasten);
    normalise();
  }

  /** Deletes one fact, if it is there. */
  public void delete(Term fact) {
    remove(fact, "deleted");
  }

  private void close(Effect.Close close, @Nullable Term[] bound) {
    add(Objects.requireNonNull(close.mark().ground(bound)), Effect.NO_DEADLINE, null);
    if (close.successor() instanceof Shape.Node successor) {
      Term fact = Objects.requireNonNull(close.fact().ground(bound));
      Term standing =
          facts.contains(fact) ? fact : Objects.requireNonNull(close.fact().base().ground(bound));
      Term heirs = Objects.requireNonNull(successor.ground(bound));
      if (successor.base().ground(bound) instanceof Term debt && facts.contains(debt)) {
        observer.inherited(debt, standing);
      }
      add(heirs, deadlines.getOrDefault(standing, Effect.NO_DEADLINE), standing);
      hasten(heirs, deadlines.getOrDefault(fact, Effect.NO_DEADLINE));
    }
  }

  private void add(Term fact, long within, @Nullable Term predecessor) {
    if (holds(fact)) {
      hasten(fact, within);
      return;
    } else if (Commitment.of(fact) != null) {
      observer.made(fact, within, predecessor);
    }
    put(fact, within);
  }

  private void hasten(Term fact, long within) {
    if (within == Effect.NO_DEADLINE || within >= deadlines.getOrDefault(fact, Long.MAX_VALUE)) {
      return;
    }
    Commitment it = Objects.requireNonNull(Commitment.of(fact));
    if (facts.contains(fact)) {
      deadlines.put(fact, within);
      observer.hastened(fact, within);
    } else if (facts.contains(it.base())) {
      watch(fact, it, within);
    }
  }

  private void watch(Term fact, Commitment it, long within) {
    causes(it, cause -> watchers.add(cause, fact));
    unsettled.add(fact);
    if (within != Effect.NO_DEADLINE) {
      deadlines.put(fact, within);
    }
  }

  private void unwatch(Term fact, Commitment it) {
    deadlines.remove(fact);
    causes(it, cause -> watchers.remove(cause, fact));
  }

  private void put(Term fact, long within) {
    facts.add(fact);
    if (Commitment.of(fact) instanceof Commitment it) {
      watch(fact, it, within);
    } else if (Closure.of(fact) != null) {
      closures.add(closedBy(fact), fact);
      unsettled.add(closedBy(fact));
      stir(closedBy(fact));
    }
    stir(fact);
  }

  private static Term closedBy(Term mark) {
    return ((Compound) mark).args().get(0);
  }

  private void stir(Term fact) {
    unsettled.addAll(watchers.get(fact));
    observer.changed(fact);
  }

  /** The facts, other than itself, whose coming may discharge or detach a commitment. */
  private static void causes(Commitment commitment, Consumer<Term> each) {
    causesOfHolding(commitment.what(), each);
    if (commitment.condition() instanceof Term condition) {
      each.accept(commitment.base());
      causesOfHolding(condition, each);
    }
  }

  private static void causesOfHolding(Term fact, Consumer<Term> each) {
    each.accept(fact);
    if (Commitment.of(fact) instanceof Commitment it) {
      each.accept(it.base());
      causesOfHolding(it.what(), each);
    }
  }

  private void remove(Term fact, String how) {
    if (discard(fact) && Commitment.of(fact) != null) {
      observer.ended(fact, how);
    }
  }

  private boolean discard(Term fact) {
    if (!facts.remove(fact)) {
      return false;
    } else if (Commitment.of(fact) instanceof Commitment it) {
      unwatch(fact, it);
      if (it.condition() == null && !deadlines.isEmpty()) {
        unsettled.addAll(watchers.get(fact));
      }
    } else if (Closure.of(fact) != null) {
      closures.remove(closedBy(fact), fact);
      observer.changed(closedBy(fact));
    }
    observer.changed(fact);
    return true;
  }

  private void normalise() {
    while (unsettled.poll() instanceof Term fact) {
      Commitment it = Objects.requireNonNull(Commitment.of(fact));
      if (facts.contains(fact)) {
        settle(fact, it);
      } else if (deadlines.get(fact) instanceof Long within
          && (!facts.contains(it.base()) || holds(Objects.requireNonNull(it.condition())))) {
        unwatch(fact, it);
        hasten(it.base(), within);
      }
    }
  }

  private void settle(Term fact, Commitment it) {
    if (holds(it.what())) {
      remove(fact, "discharged");
    } else if (isClosed(it)) {
      remove(fact, ((Compound) closures.get(it.base()).iterator().next()).name().asText());
    } else if (it.condition() == null) {
      return;
    } else if (facts.contains(it.base())) {
      long within = deadlines.getOrDefault(fact, Effect.NO_DEADLINE);
      remove(fact, "superseded");
      hasten(fact, within);
    } else if (holds(it.condition())) {
      long within = deadlines.getOrDefault(fact, Effect.NO_DEADLINE);
      discard(fact);
      observer.detached(fact, it.base());
      put(it.base(), within);
    }
  }
}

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

    /** A commitment has gone, for a reason such as {@code discharged}. */
    default void ended(Term commitment, String how) {}
  }

  final Facts facts = new Facts();
  private final Observer observer;

  /** The milliseconds that each commitment with a deadline has. */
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
    for (Effect effect : effects) {
      switch (effect) {
        case Effect.Add(Shape fact, long within) ->
            add(Objects.requireNonNull(fact.ground(bound)), within, null);
        case Effect.Close(Closure how, Shape fact, Shape heir) ->
            close(
                how,
                Objects.requireNonNull(fact.ground(bound)),
                heir == null ? null : heir.ground(bound));
        case Effect.Delete _ -> {}
      }
    }
    normalise();
  }

  /** Adds some facts with their deadlines, and normalises. */
  public void addAll(Collection<Term> more, Map<Term, Long> theirDeadlines) {
    more.forEach(fact -> add(fact, theirDeadlines.getOrDefault(fact, Effect.NO_DEADLINE), null));
    normalise();
  }

  /** Deletes one fact, if it is there. */
  public void delete(Term fact) {
    remove(fact, "deleted");
  }

  private void close(Closure how, Term fact, @Nullable Term heir) {
    Commitment old = Objects.requireNonNull(Commitment.of(fact));
    Term standing = facts.contains(fact) ? fact : old.base();
    add(how.fact(old, heir), Effect.NO_DEADLINE, null);
    if (heir != null) {
      add(
          how.successor(old, heir).fact(),
          deadlines.getOrDefault(standing, Effect.NO_DEADLINE),
          standing);
    }
  }

  private void add(Term fact, long within, @Nullable Term predecessor) {
    if (holds(fact)) {
      return;
    } else if (Commitment.of(fact) != null) {
      observer.made(fact, within, predecessor);
    }
    put(fact, within);
  }

  private void put(Term fact, long within) {
    facts.add(fact);
    if (Commitment.of(fact) instanceof Commitment it) {
      causes(it, cause -> watchers.add(cause, fact));
      unsettled.add(fact);
      if (within != Effect.NO_DEADLINE) {
        deadlines.put(fact, within);
      }
    } else if (Closure.of(fact) != null) {
      closures.add(closedBy(fact), fact);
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

  /** The facts whose coming may discharge or detach a commitment. */
  private static void causes(Commitment commitment, Consumer<Term> each) {
    each.accept(commitment.base());
    causesOfHolding(commitment.what(), each);
    if (commitment.condition() instanceof Term condition) {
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
      deadlines.remove(fact);
      causes(it, cause -> watchers.remove(cause, fact));
    } else if (Closure.of(fact) != null) {
      closures.remove(closedBy(fact), fact);
      observer.changed(closedBy(fact));
    }
    observer.changed(fact);
    return true;
  }

  private void normalise() {
    while (unsettled.poll() instanceof Term fact) {
      if (facts.contains(fact) && Commitment.of(fact) instanceof Commitment it) {
        settle(fact, it);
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
      remove(fact, "superseded");
    } else if (holds(it.condition())) {
      long within = deadlines.getOrDefault(fact, Effect.NO_DEADLINE);
      discard(fact);
      observer.detached(fact, it.base());
      put(it.base(), within);
    }
  }
}

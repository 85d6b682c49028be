package parley.checker.values;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import parley.kernel.Cast;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Type;
import parley.kernel.Unknown;

/** Real values for unknowns, under which some facts hold. The real built-ins are the judge. */
public final class Witness {
  /** How many values it tries before it gives up. */
  private static final int TRIES = 5_000;

  private final Candidates candidates;
  private final Map<Unknown, Term> values = new HashMap<>();
  private final Set<Term> taken = new HashSet<>();
  private int tries;
  private long lastNumber;

  /** Makes a witness of no fact, which gives each unknown a plain value of its type. */
  public Witness(Cast cast) {
    this(cast, Map.of());
  }

  /** Makes a witness under which some unknowns have the given values. */
  public Witness(Cast cast, Map<Unknown, Term> given) {
    this.candidates = new Candidates(cast);
    values.putAll(given);
  }

  /**
   * A term with the values so far in their places, and with all that follows from them worked out.
   *
   * @throws KindException if an operation fails on them
   */
  public Term workOut(Term term) {
    return Terms.map(term, this::workedOut);
  }

  /** Values for which all the facts hold, or null if none were found. */
  public static @Nullable Witness of(List<Fact> facts, Cast cast) {
    var witness = new Witness(cast);
    var left = new LinkedHashSet<>(facts);
    while (!left.isEmpty()) {
      List<Fact> linked = left.getFirst().linkedAmong(List.copyOf(left));
      left.removeFirst();
      linked.forEach(left::remove);
      witness.tries = TRIES;
      if (!witness.satisfy(linked)) {
        return null;
      }
    }
    return witness;
  }

  private boolean satisfy(List<Fact> facts) {
    if (facts.isEmpty()) {
      return true;
    }
    // A blurred value is equal to a sum of others, so it is known once those are.
    Unknown next =
        facts.stream()
            .flatMap(fact -> fact.roots().stream())
            .min(Comparator.comparing(Unknown::isBlurred))
            .orElseThrow();
    for (Iterator<Term> each = candidates.of(next, facts).iterator();
        each.hasNext() && tries-- > 0; ) {
      values.put(next, each.next());
      if (left(facts) instanceof List<Fact> left
          && new Inequalities(left).canHold()
          && satisfy(left)) {
        return true;
      }
    }
    values.remove(next);
    return false;
  }

  /** The facts that are still open under the values so far, or null if one has turned out false. */
  public @Nullable List<Fact> left(List<Fact> facts) {
    var left = new ArrayList<Fact>();
    try {
      for (Fact fact : facts) {
        Fact now = fact.map(this::workOut);
        if (!now.roots().isEmpty()) {
          left.add(now);
        } else if (!now.holds()) {
          return null;
        }
      }
    } catch (KindException | LimitException unfit) {
      return null;
    }
    return left;
  }

  private Term workedOut(Term term) {
    if (!(term instanceof Unknown unknown)) {
      return term;
    } else if (!(unknown.operation() instanceof Unknown.Operation operation)) {
      return values.getOrDefault(unknown, unknown);
    } else if (unknown.args().get(0) instanceof Unknown
        || unknown.args().asList().stream()
            .skip(operation.isShallow() ? 1 : 0)
            .anyMatch(Terms::isOpen)) {
      return term;
    } else if (operation.apply(unknown.args().asList()) instanceof Term value) {
      return value;
    }
    throw new KindException(term + " fails");
  }

  /**
   * An answer or an input with real values in place of its unknowns.
   *
   * @throws KindException if the type of one has no value
   */
  public Term real(Term term) {
    return Terms.map(
        term,
        part ->
            part instanceof Unknown unknown
                ? real(values.computeIfAbsent(unknown, this::plainest))
                : part);
  }

  /** Keeps the numbers that no fact speaks of apart from these values, and from each other. */
  public void avoid(Collection<Term> others) {
    taken.addAll(others);
    taken.addAll(values.values());
  }

  private Term plainest(Unknown unknown) {
    if (unknown.type() == Type.Basic.NUMBER) {
      while (!taken.add(Int.of(++lastNumber))) {}
      return Int.of(lastNumber);
    }
    return candidates
        .of(unknown, List.of())
        .findFirst()
        .orElseThrow(() -> new KindException(unknown.type() + " has no value"));
  }
}

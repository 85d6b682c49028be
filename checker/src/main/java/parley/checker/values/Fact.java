package parley.checker.values;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.function.UnaryOperator;
import parley.kernel.Numeral;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.Unknown;

/**
 * The outcome of a test.
 *
 * @param a one value
 * @param b another
 * @param signs which of {@link #LESS}, {@link #EQUAL} and {@link #GREATER} the first may be
 */
public record Fact(Term a, Term b, int signs) {
  public static final int LESS = 1;
  public static final int EQUAL = 2;
  public static final int GREATER = 4;

  /** Also for values that have no order. */
  public static final int UNEQUAL = LESS | GREATER;

  static final int ANYTHING = UNEQUAL | EQUAL;

  /** This fact with a change made to both of its values. */
  public Fact map(UnaryOperator<Term> change) {
    return new Fact(change.apply(a), change.apply(b), signs);
  }

  Fact negated() {
    return new Fact(a, b, ANYTHING & ~signs);
  }

  Fact mirrored() {
    return new Fact(b, a, (signs & EQUAL) | ((signs & LESS) << 2) | ((signs & GREATER) >> 2));
  }

  /** The unknowns that its values are worked out from. */
  public SequencedSet<Unknown> roots() {
    var roots = new LinkedHashSet<Unknown>();
    for (Term side : List.of(a, b)) {
      Terms.walk(
          side,
          part -> {
            if (part instanceof Unknown unknown && unknown.operation() == null) {
              roots.add(unknown);
            }
          });
    }
    return roots;
  }

  /** Whether it is true, where it has no unknown. */
  boolean holds() {
    if (a.equals(b)) {
      return (signs & EQUAL) != 0;
    } else if (a instanceof Numeral && b instanceof Numeral) {
      return allows(a.asDecimal().compareTo(b.asDecimal()));
    } else if (a instanceof Text && b instanceof Text) {
      return allows(a.asText().compareTo(b.asText()));
    }
    return (signs & UNEQUAL) == UNEQUAL;
  }

  private boolean allows(int order) {
    return (signs & (order < 0 ? LESS : GREATER)) != 0;
  }

  /** Those of some facts that share an unknown with this one, directly or through others. */
  List<Fact> linkedAmong(List<Fact> facts) {
    var byRoot = new HashMap<Unknown, List<Fact>>();
    facts.forEach(fact ->
        fact.roots()
            .forEach(root -> byRoot.computeIfAbsent(root, _ -> new ArrayList<>()).add(fact)));
    var linked = new LinkedHashSet<Fact>();
    for (var pending = new ArrayDeque<>(roots()); !pending.isEmpty(); ) {
      for (Fact fact :
          Objects.requireNonNullElse(byRoot.remove(pending.remove()), List.<Fact>of())) {
        if (linked.add(fact)) {
          pending.addAll(fact.roots());
        }
      }
    }
    return new ArrayList<>(linked);
  }
}

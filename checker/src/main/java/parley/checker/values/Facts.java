package parley.checker.values;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.Unknown;

/** Outcomes of tests that can hold together. It is immutable. */
public final class Facts {
  /** What is known before any test. */
  public static final Facts NONE = new Facts(List.of());

  /** The relations that are worth keeping between two values, the strongest first. */
  private static final int[] RELATIONS = {
    Fact.EQUAL,
    Fact.LESS,
    Fact.GREATER,
    Fact.LESS | Fact.EQUAL,
    Fact.GREATER | Fact.EQUAL,
    Fact.UNEQUAL
  };

  private final List<Fact> facts;

  private Facts(List<Fact> facts) {
    this.facts = facts;
  }

  /** Reads what {@link #term} wrote. */
  public static Facts of(Term term) {
    return new Facts(
        term.asList().stream()
            .map(Term::asList)
            .map(it -> new Fact(it.get(0), it.get(1), (int) it.get(2).asLong()))
            .toList());
  }

  /** These facts as a term, which does not depend on the order in which they were learnt. */
  public Term term() {
    var sorted = new TreeMap<String, Term>();
    for (Fact given : facts) {
      Fact fact =
          given.a().toString().compareTo(given.b().toString()) <= 0 ? given : given.mirrored();
      Term entry = ListTerm.copyOf(List.of(fact.a(), fact.b(), Int.of(fact.signs())));
      sorted.put(entry.toString(), entry);
    }
    return ListTerm.copyOf(sorted.values());
  }

  /** The facts, one by one. */
  public List<Fact> list() {
    return facts;
  }

  /** These and one more: this very object if it follows from them, and null if it cannot hold. */
  public @Nullable Facts and(Fact fact) {
    if (!allow(fact)) {
      return null;
    } else if (!allow(fact.negated())) {
      return this;
    }
    var more = new ArrayList<Fact>();
    int signs = fact.signs();
    for (Fact old : facts) {
      Fact aligned = old.a().equals(fact.a()) ? old : old.mirrored();
      if (aligned.a().equals(fact.a()) && aligned.b().equals(fact.b())) {
        signs &= aligned.signs();
      } else {
        more.add(old);
      }
    }
    more.add(new Fact(fact.a(), fact.b(), signs));
    return new Facts(more);
  }

  /** These and one more, even if that cannot hold: then {@link #and} will refuse them all later. */
  public Facts insisting(Fact fact) {
    return and(fact) instanceof Facts more
        ? more
        : new Facts(Stream.concat(facts.stream(), Stream.of(fact)).toList());
  }

  private boolean allow(Fact fact) {
    List<Fact> linked = fact.linkedAmong(facts);
    linked.add(fact);
    return new Inequalities(linked).canHold();
  }

  /**
   * Whether minds can always bring about the tests that led to these facts from some earlier ones.
   */
  public boolean areFreelyReached(Facts before, List<Fact> tests) {
    return Freedom.suffices(before, this, tests);
  }

  /** Whether an unknown has been found equal to anything. */
  public boolean equates(Unknown unknown) {
    return facts.stream().anyMatch(it -> it.signs() == Fact.EQUAL && it.roots().contains(unknown));
  }

  /**
   * What these facts say of the values that are left. Where values were ordered through one that is
   * gone, their order and their signs are kept. Nothing else new is derived, so a loop meets only
   * finitely many sets.
   */
  public Facts without(Predicate<Term> gone) {
    var kept = new ArrayList<Fact>();
    var neighbours = new LinkedHashSet<Term>();
    for (Fact fact : facts) {
      List<Term> left =
          Stream.of(fact.a(), fact.b()).filter(side -> !Terms.any(side, gone)).toList();
      if (left.size() == 2) {
        kept.add(fact);
      } else {
        neighbours.addAll(left);
      }
    }
    if (neighbours.stream().anyMatch(Facts::isNumber)) {
      neighbours.add(Int.of(0));
    }
    Facts rest = new Facts(kept);
    for (Term a : neighbours) {
      for (Term b : neighbours) {
        if (Terms.isOpen(a) && !a.equals(b) && strongest(a, b) instanceof Fact fact) {
          rest = Objects.requireNonNullElse(rest.and(fact), rest);
        }
      }
    }
    return rest;
  }

  private @Nullable Fact strongest(Term a, Term b) {
    // An order says nothing of values that have none, or are of different kinds.
    boolean ordered = isNumber(a) ? isNumber(b) : isText(a) && isText(b);
    for (int signs : RELATIONS) {
      var fact = new Fact(a, b, signs);
      if ((ordered || signs == Fact.EQUAL || signs == Fact.UNEQUAL) && !allow(fact.negated())) {
        return fact;
      }
    }
    return null;
  }

  static boolean isNumber(Term value) {
    return value instanceof Numeral
        || (value instanceof Unknown it
            && (it.type() == Type.Basic.NUMBER || it.type() instanceof Type.Range));
  }

  private static boolean isText(Term value) {
    return value instanceof Text || (value instanceof Unknown it && it.type() == Type.Basic.TEXT);
  }
}

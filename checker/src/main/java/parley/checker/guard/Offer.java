package parley.checker.guard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Fact;
import parley.checker.values.Facts;
import parley.checker.values.Witness;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.Unknown;
import parley.kernel.Vocabulary;

/**
 * A message that an outside agent may send next.
 *
 * @param content what it says, with unknowns where the agent's decisions show
 * @param receivers the seats that it goes to
 * @param after how the agent then stands
 */
record Offer(Compound content, List<Integer> receivers, Standing after) {
  /** This offer with its unknowns filled in from a real message, or null if that does not fit. */
  @Nullable Offer taken(Compound real, Vocabulary vocabulary) {
    var values = new HashMap<Unknown, Term>();
    try {
      if (!fit(content, real, values, vocabulary)) {
        return null;
      }
    } catch (KindException unfit) {
      return null;
    }
    var facts = new ArrayList<>(Facts.of(after.facts()).list());
    var roots = new HashMap<Unknown, Term>();
    values.forEach((unknown, value) -> {
      if (unknown.operation() == null) {
        roots.put(unknown, value);
      } else {
        facts.add(new Fact(unknown, value, Fact.EQUAL));
      }
    });
    var given = new Witness(vocabulary.cast(), roots);
    if (!(given.left(facts) instanceof List<Fact> left)) {
      return null;
    }
    // Only what is shown to be impossible is refused: not every built-in can be worked backwards.
    Facts known = Facts.NONE;
    for (Fact fact : left) {
      known = known.and(fact);
      if (known == null) {
        return null;
      }
    }
    UnaryOperator<Term> fill = term -> given.workOut(replaced(term, values));
    return new Offer((Compound) fill.apply(content), receivers, after.map(fill, known));
  }

  /** Results come first, while their parts are still unknown. */
  private static Term replaced(Term term, Map<Unknown, Term> values) {
    return Terms.map(
        term,
        part ->
            part instanceof Unknown it && it.operation() != null
                ? values.getOrDefault(it, it)
                : part);
  }

  /** Other languages do not tell text, symbols and agents apart, so only their spelling counts. */
  private static boolean fit(
      Term wanted, Term real, Map<Unknown, Term> values, Vocabulary vocabulary) {
    if (wanted instanceof Unknown unknown) {
      Term value = typeOf(unknown).admit(real, vocabulary);
      return values.computeIfAbsent(unknown, _ -> value).equals(value);
    } else if (wanted instanceof Text || wanted instanceof Name) {
      return (real instanceof Text || real instanceof Name)
          && wanted.asText().equals(real.asText());
    }
    boolean alike =
        switch (wanted) {
          case Compound it -> real instanceof Compound other && it.name().equals(other.name());
          case RecordTerm it ->
              real instanceof RecordTerm other
                  && it.asMap().keySet().equals(other.asMap().keySet());
          case ListTerm _ -> real instanceof ListTerm;
          default -> wanted.equals(real);
        };
    Iterator<Term> parts = Terms.parts(real).iterator();
    return alike
        && Terms.parts(wanted).size() == Terms.parts(real).size()
        && Terms.parts(wanted).stream()
            .allMatch(part -> fit(part, parts.next(), values, vocabulary));
  }

  /** The checker keeps no more of a result's type than its own tests need. */
  private static Type typeOf(Unknown unknown) {
    return unknown.operation() == null
        ? unknown.type()
        : switch (unknown.type()) {
          case Type.Range _ -> Type.Basic.NUMBER;
          case Type.ListOf _ -> new Type.ListOf(Type.Basic.ANY, 0, Type.ListOf.UNBOUNDED);
          case Type other -> other;
        };
  }

  /** The message, with the type of each unknown in its place. */
  String show() {
    return Terms.map(
            content, part -> part instanceof Unknown it ? new Symbol("<" + typeOf(it) + ">") : part)
        .brief();
  }
}

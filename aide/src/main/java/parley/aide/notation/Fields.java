package parley.aide.notation;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * The flat form that a term takes in a rule engine: {@code price(apple, 3)} is {@code price apple
 * 3}.
 */
public final class Fields {
  private Fields() {}

  /** The term of some fields: one alone is itself, and those after a symbol are its arguments. */
  public static Term term(List<Term> fields) {
    if (fields.size() == 1) {
      return fields.getFirst();
    }
    return !fields.isEmpty() && fields.getFirst() instanceof Symbol name
        ? new Compound(name, ListTerm.copyOf(fields.subList(1, fields.size())))
        : ListTerm.copyOf(fields);
  }

  /** The fields of any term, in order. What nests is laid flat, and a field's name precedes it. */
  public static List<Term> of(Term term) {
    var fields = new ArrayList<Term>();
    flatten(term, fields);
    return fields;
  }

  private static void flatten(Term term, List<Term> fields) {
    switch (term) {
      case Compound it -> {
        fields.add(it.name());
        flatten(it.args(), fields);
      }
      case ListTerm it -> it.asList().forEach(each -> flatten(each, fields));
      case RecordTerm it ->
          it.asMap()
              .forEach((name, value) -> {
                fields.add(new Symbol(name));
                flatten(value, fields);
              });
      default -> fields.add(term);
    }
  }

  /**
   * A fact: a compound, or a symbol as one with no arguments.
   *
   * @throws KindException if the term is neither
   */
  public static Compound fact(Term term) {
    return switch (term) {
      case Compound fact -> fact;
      case Symbol name when !Patterns.isVariable(name) -> new Compound(name, ListTerm.EMPTY);
      default -> throw new KindException(term, "a fact, such as price(apple, 3)");
    };
  }

  /**
   * The named fields of a fact such as <code>price({item: apple})</code>, or null if it has none.
   */
  public static @Nullable RecordTerm named(Compound fact) {
    return fact.args().size() == 1 && fact.args().get(0) instanceof RecordTerm record
        ? record
        : null;
  }

  /** The fact of a name and some named fields. */
  public static Compound named(Symbol name, RecordTerm fields) {
    return new Compound(name, ListTerm.owning(new Term[] {fields}));
  }

  /**
   * The fact that a list such as {@code (price (item apple))} or {@code (price apple 3)} spells.
   */
  public static Term ofList(List<Term> list) {
    if (!(term(list) instanceof Compound fact)
        || !fact.args().asList().stream()
            .allMatch(it -> it instanceof ListTerm slot && slot.size() > 0)) {
      return term(list);
    }
    RecordTerm slots = RecordTerm.EMPTY;
    for (Term each : fact.args().asList()) {
      ListTerm values = ((ListTerm) each).rest();
      slots =
          slots.with(
              each.asList().getFirst().asText(), values.size() == 1 ? values.get(0) : values);
    }
    return named(fact.name(), slots);
  }
}

package parley.kernel;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Goes through the parts of terms. */
public final class Terms {
  private Terms() {}

  /** The terms that stand directly in one. */
  public static Collection<Term> parts(Term term) {
    return switch (term) {
      case ListTerm list -> list.asList();
      case RecordTerm record -> record.asMap().values();
      case Compound compound -> compound.args().asList();
      case Unknown unknown -> unknown.args().asList();
      default -> List.of();
    };
  }

  /** Visits a term and all that is in it, from the outside in and from left to right. */
  public static void walk(Term term, Consumer<Term> visitor) {
    visitor.accept(term);
    for (Term part : parts(term)) {
      walk(part, visitor);
    }
  }

  /** Whether a term, or anything in it, passes a test. */
  public static boolean any(Term term, Predicate<Term> test) {
    if (test.test(term)) {
      return true;
    }
    for (Term part : parts(term)) {
      if (any(part, test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether there is an {@link Unknown} in a term. */
  public static boolean isOpen(Term term) {
    return any(term, Unknown.class::isInstance);
  }

  /** A term with a change made to all that is in it, from the inside out, and then to itself. */
  public static Term map(Term term, UnaryOperator<Term> change) {
    return change.apply(
        switch (term) {
          case ListTerm list -> mapAll(list, change);
          case RecordTerm record -> {
            RecordTerm changed = record;
            for (var field : record.asMap().entrySet()) {
              changed = changed.with(field.getKey(), map(field.getValue(), change));
            }
            yield changed;
          }
          case Compound it -> new Compound(it.name(), mapAll(it.args(), change));
          case Unknown it when it.operation() instanceof Unknown.Operation operation ->
              Unknown.result(it.type(), operation, mapAll(it.args(), change).asList());
          default -> term;
        });
  }

  private static ListTerm mapAll(ListTerm list, UnaryOperator<Term> change) {
    var changed = new Term[list.size()];
    for (int i = 0; i < changed.length; i++) {
      changed[i] = map(list.get(i), change);
    }
    return ListTerm.owning(changed);
  }
}

package parley.commitments.rules;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * A way in which a commitment ends without being kept. Each leaves a fact, such as {@code
 * released(C(…))}, and that fact is what ends it. Nothing is deleted, so these commute with every
 * action that deletes nothing.
 */
public enum Closure {
  BREACH("breached"),
  RELEASE("released"),
  CANCEL("cancelled"),
  DELEGATE("delegated"),
  ASSIGN("assigned");

  private static final List<Closure> ALL = List.of(values());

  @SuppressWarnings("ImmutableEnumChecker") // Every term is immutable.
  final Symbol mark;

  Closure(String mark) {
    this.mark = new Symbol(mark);
  }

  /** The closure that a fact records, if it records one. */
  static @Nullable Closure of(Term fact) {
    if (fact instanceof Compound it
        && it.args().size() > 0
        && Commitment.of(it.args().get(0)) != null) {
      return marked(it.name());
    }
    return null;
  }

  /** The closure whose facts have a name, if there is one. */
  public static @Nullable Closure marked(Symbol name) {
    for (Closure each : ALL) {
      if (each.mark.equals(name)) {
        return each;
      }
    }
    return null;
  }

  /** Whether it names another role, who takes the debt or the claim over. */
  public boolean hasHeir() {
    return this == DELEGATE || this == ASSIGN;
  }

  /** Whether it is the debtor's to do, rather than the creditor's. */
  public boolean isDebtors() {
    return this == CANCEL || this == DELEGATE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package parley.commitments.rules;

import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * A commitment, as a view of the fact {@code C(debtor, creditor, what)} or {@code CC(debtor,
 * creditor, condition, what)}.
 *
 * @param debtor who owes
 * @param creditor to whom
 * @param condition on what, or null for a base-level commitment
 * @param what the fact that is owed
 */
public record Commitment(Term debtor, Term creditor, @Nullable Term condition, Term what) {
  public static final Symbol BASE = new Symbol("C");
  public static final Symbol CONDITIONAL = new Symbol("CC");

  /** The commitment that a fact is, if it is one. */
  public static @Nullable Commitment of(Term fact) {
    if (!(fact instanceof Compound it) || !isNamed(it.name(), it.args().size())) {
      return null;
    }
    ListTerm args = it.args();
    return new Commitment(
        args.get(0), args.get(1), args.size() == 4 ? args.get(2) : null, args.get(args.size() - 1));
  }

  static boolean isNamed(Symbol name, int arity) {
    return arity == 3 ? name.equals(BASE) : arity == 4 && name.equals(CONDITIONAL);
  }

  /** Its fact. */
  public Compound fact() {
    return condition == null
        ? base()
        : new Compound(
            CONDITIONAL, ListTerm.owning(new Term[] {debtor, creditor, condition, what}));
  }

  /** The fact that it becomes once its condition holds. */
  public Compound base() {
    return new Compound(BASE, ListTerm.owning(new Term[] {debtor, creditor, what}));
  }

  /** What it says, in words that follow the debtor's name. */
  public String owed() {
    return "owes !"
        + creditor
        + " "
        + what.brief()
        + (condition == null ? "" : " if " + condition.brief());
  }
}

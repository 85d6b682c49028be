package parley.kernel.steering;

import parley.kernel.Term;
import parley.kernel.Unknown;

/**
 * Settles tests on {@linkplain Unknown unknown} values, consistently. It is found through a scoped
 * value, so that matching and comparing carry nothing extra in a conversation that runs.
 */
public interface Oracle {
  /** Bound while a move is made that may meet an unknown. */
  ScopedValue<Oracle> CURRENT = ScopedValue.newInstance();

  /** Whether two values are equal. At least one is an unknown. */
  boolean equal(Term a, Term b);

  /** The sign of the difference between two numbers or two strings. */
  int compare(Term a, Term b);

  /** Notes that two values are equal, because that follows from what was just settled. */
  void equate(Term a, Term b);

  /** Notes that the move depends on the spelling, or the order, of the agents in a value. */
  void spells(Term value);

  /** Gives a move up, because it needs more of an unknown than tests can tell. */
  final class TooOpen extends RuntimeException {
    /** Takes what the move could not do, in words that follow an agent's name. */
    public TooOpen(String what) {
      super(what, null, false, false);
    }
  }
}

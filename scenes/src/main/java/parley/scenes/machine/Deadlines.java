package parley.scenes.machine;

import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/** A moment as a value. It is no plain number, so that a duration cannot be mistaken for one. */
final class Deadlines {
  private static final Symbol DEADLINE = new Symbol("deadline");

  private Deadlines() {}

  static Term at(Term moment) {
    return new Compound(DEADLINE, ListTerm.owning(new Term[] {moment}));
  }

  static Term moment(Term value) {
    if (value instanceof Compound it && it.name().equals(DEADLINE) && it.args().size() == 1) {
      return it.args().get(0);
    }
    throw new KindException(value, "a deadline, such as deadline(30s) gives");
  }
}

package parley.checker.values;

import java.util.List;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.steering.Oracle;

/**
 * Settles each test on unknowns in one of the ways that are open, and remembers what it assumed.
 */
public class Guesser implements Oracle {
  /** What a reading of the clock can be. */
  public static final Type MOMENT = new Type.Range(Long.MIN_VALUE, Long.MAX_VALUE);

  private final Reasoner reasoner;
  private final Choices choices;
  private Facts assumed;

  /** Starts from some facts. */
  public Guesser(Reasoner reasoner, Choices choices, Facts known) {
    this.reasoner = reasoner;
    this.choices = choices;
    this.assumed = known;
  }

  /** Those facts, and the outcomes of the tests so far. */
  public final Facts assumed() {
    return assumed;
  }

  @Override
  public final boolean equal(Term a, Term b) {
    return settle(a, b, List.of(Fact.UNEQUAL, Fact.EQUAL)) == Fact.EQUAL;
  }

  @Override
  public final int compare(Term a, Term b) {
    int sign =
        a.equals(b) ? Fact.EQUAL : settle(a, b, List.of(Fact.LESS, Fact.GREATER, Fact.EQUAL));
    return Integer.compare(sign, Fact.EQUAL);
  }

  @Override
  public final void equate(Term a, Term b) {
    assumed = assumed.insisting(new Fact(a, b, Fact.EQUAL));
  }

  @Override
  public void spells(Term value) {}

  private int settle(Term a, Term b, List<Integer> outcomes) {
    List<Reasoner.Outcome> possible = reasoner.possible(assumed, a, b, outcomes);
    if (possible.isEmpty()) {
      // The facts so far cannot hold after all, so no state will let this move be made.
      return outcomes.getFirst();
    }
    Reasoner.Outcome outcome = possible.get(choices.among(possible.size()));
    assumed = outcome.facts();
    return outcome.signs();
  }
}

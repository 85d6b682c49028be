package parley.checker.values;

import java.util.List;
import parley.kernel.Numeral;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Type;
import parley.kernel.Unknown;

/**
 * Tells whether a mind can bring a test's outcome about, whatever the other values in it are. If it
 * cannot, the outcome is no sure way out of a loop: a bid of at most 100 may never meet a reserve.
 * Which value is the newest is not known, so it must hold for each answer in the test.
 */
final class Freedom {
  private Freedom() {}

  /** Takes the facts before some tests, and after them. */
  static boolean suffices(Facts before, Facts after, List<Fact> tests) {
    for (Fact test : tests) {
      List<Fact> linked = test.linkedAmong(after.list());
      if (linked.stream().flatMap(fact -> fact.roots().stream()).distinct().count() < 2) {
        continue;
      }
      for (Unknown answer : test.roots()) {
        if (answer.origin() == Unknown.Origin.ANSWER && !isFree(answer, linked, before)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isFree(Unknown answer, List<Fact> linked, Facts before) {
    List<Fact> own = linked.stream().filter(fact -> fact.roots().contains(answer)).toList();
    for (Fact fact : own) {
      if (fact.roots().size() > 1 && !canMeet(fact, answer, own.size() == 1)) {
        return false;
      }
    }
    // Other values may leave it only the very one that it must not have.
    if (own.stream().anyMatch(fact -> fact.signs() == Fact.UNEQUAL)
        && own.stream().anyMatch(fact -> fact.signs() != Fact.UNEQUAL && fact.roots().size() > 1)) {
      return false;
    }
    List<Fact> sums =
        linked.stream()
            .filter(fact -> Facts.isNumber(fact.a()) && Facts.isNumber(fact.b()))
            .toList();
    return new Inequalities(before.list())
        .implies(new Inequalities(sums), term -> Terms.any(term, answer::equals));
  }

  /**
   * Whether a fact that ties an answer to other values is one that inequalities can judge, or none
   * need.
   */
  private static boolean canMeet(Fact fact, Unknown answer, boolean only) {
    if (Facts.isNumber(fact.a()) && Facts.isNumber(fact.b())) {
      boolean fractions = fact.roots().stream().anyMatch(root -> root.type() == Type.Basic.NUMBER);
      boolean whole = answer.type() != Type.Basic.NUMBER;
      return isSum(fact.a(), answer)
          && isSum(fact.b(), answer)
          && !(whole && fractions && (fact.signs() == Fact.EQUAL || !only));
    }
    Term other = fact.a().equals(answer) ? fact.b() : fact.a();
    if (!(fact.a().equals(answer) || fact.b().equals(answer)) || Terms.any(other, answer::equals)) {
      return false;
    }
    boolean fits =
        answer.type() == Type.Basic.ANY
            || (other instanceof Unknown it && it.type().equals(answer.type()));
    return fact.signs() == Fact.UNEQUAL || (fact.signs() == Fact.EQUAL && only && fits);
  }

  /** Whether an answer comes into a number only by sums and multiples, of itself or of its size. */
  private static boolean isSum(Term number, Unknown answer) {
    if (number.equals(answer) || !Terms.any(number, answer::equals)) {
      return true;
    }
    List<Term> args = ((Unknown) number).args().asList();
    return switch (String.valueOf(((Unknown) number).operation())) {
      case "add", "sub" -> args.stream().allMatch(arg -> isSum(arg, answer));
      case "mul" ->
          args.stream().anyMatch(Numeral.class::isInstance)
              && args.stream().allMatch(arg -> isSum(arg, answer));
      case "size" -> args.getFirst().equals(answer);
      default -> false;
    };
  }
}

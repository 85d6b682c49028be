package parley.checker.values;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.Unknown;

/**
 * A sum of multiples of unknown values, and a constant.
 *
 * @param factors by value, a factor that is not zero
 * @param constant what is added to them
 */
record Linear(Map<Term, BigDecimal> factors, BigDecimal constant) {
  static Linear of(BigDecimal constant) {
    return new Linear(Map.of(), constant);
  }

  static Linear variable(Term value) {
    return new Linear(Map.of(value, BigDecimal.ONE), BigDecimal.ZERO);
  }

  BigDecimal factor(Term value) {
    return factors.getOrDefault(value, BigDecimal.ZERO);
  }

  Linear times(BigDecimal scale) {
    var scaled = new LinkedHashMap<Term, BigDecimal>();
    if (scale.signum() != 0) {
      factors.forEach((value, factor) -> scaled.put(value, factor.multiply(scale)));
    }
    return new Linear(scaled, constant.multiply(scale));
  }

  Linear plus(Linear other) {
    var sum = new LinkedHashMap<>(factors);
    other.factors.forEach((value, factor) -> sum.merge(value, factor, BigDecimal::add));
    sum.values().removeIf(factor -> factor.signum() == 0);
    return new Linear(sum, constant.add(other.constant));
  }

  Linear negated() {
    return times(BigDecimal.ONE.negate());
  }

  /** Whether one of some values is whole, and moves it in steps other than one. */
  boolean skips(Predicate<Term> values) {
    return factors.entrySet().stream()
        .anyMatch(it ->
            values.test(it.getKey())
                && isWhole(it.getKey())
                && it.getValue().abs().compareTo(BigDecimal.ONE) != 0);
  }

  private static boolean isWhole(Term value) {
    return value instanceof Unknown it && it.type() instanceof Type.Range;
  }

  /** Whether all but its constant always comes to a whole number. */
  boolean isWhole() {
    return factors.entrySet().stream()
        .allMatch(it -> isWhole(it.getKey()) && it.getValue().stripTrailingZeros().scale() <= 0);
  }
}

package parley.checker.values;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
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

  /** Whether all but its constant always comes to a whole number. */
  boolean isWhole() {
    return factors.entrySet().stream()
        .allMatch(it ->
            it.getKey() instanceof Unknown value
                && value.type() instanceof Type.Range
                && it.getValue().stripTrailingZeros().scale() <= 0);
  }
}

package parley.scheme.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import parley.scheme.heap.Ratio;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/** Whole division, and rounding. */
public final class Division {
  private Division() {}

  /** The quotient or the remainder of two integers, towards minus infinity or towards zero. */
  public static Object divide(Store store, Object a, Object b, boolean floor, boolean remainder) {
    if (Arithmetic.sign(b) == 0) {
      throw new Wrong("division by zero");
    }
    if (a instanceof Long x && b instanceof Long y && x != Long.MIN_VALUE) {
      return floor
          ? (remainder ? Math.floorMod(x, y) : Math.floorDiv(x, y))
          : remainder ? x % y : x / y;
    }
    return exactly(
        store,
        a,
        b,
        (x, y) -> {
          Arithmetic.make(store, x.bitLength());
          Arithmetic.work(store, 2.0 * x.bitLength(), y.bitLength());
          BigInteger[] parts = x.divideAndRemainder(y);
          boolean past = floor && parts[1].signum() == -y.signum();
          return remainder
              ? (past ? parts[1].add(y) : parts[1])
              : past ? parts[0].subtract(BigInteger.ONE) : parts[0];
        });
  }

  /** Of two integers. */
  public static Object gcd(Store store, Object a, Object b) {
    return exactly(store, a, b, (x, y) -> Arithmetic.gcd(store, x, y));
  }

  private static Object exactly(
      Store store, Object a, Object b, BinaryOperator<BigInteger> operation) {
    BigInteger result =
        operation.apply(
            Arithmetic.numerator(Arithmetic.exact(store, a)),
            Arithmetic.numerator(Arithmetic.exact(store, b)));
    return a instanceof Double || b instanceof Double
        ? (Object) result.doubleValue()
        : Arithmetic.normal(result);
  }

  /**
   * Rounds in one of the modes {@code FLOOR}, {@code CEILING}, {@code DOWN} and {@code HALF_EVEN}.
   */
  public static Object round(Store store, Object number, RoundingMode mode) {
    if (number instanceof Ratio(BigInteger above, BigInteger below)) {
      Arithmetic.make(store, above.bitLength());
      Arithmetic.work(store, 2.0 * above.bitLength(), 2.0 * below.bitLength());
      return Arithmetic.normal(
          new BigDecimal(above).divide(new BigDecimal(below), 0, mode).toBigInteger());
    }
    if (!(number instanceof Double it)) {
      return number;
    }
    return switch (mode) {
      case FLOOR -> Math.floor(it);
      case CEILING -> Math.ceil(it);
      case DOWN -> it < 0 ? Math.ceil(it) : Math.floor(it);
      default -> Math.rint(it);
    };
  }
}

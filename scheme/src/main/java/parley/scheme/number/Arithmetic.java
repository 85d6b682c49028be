package parley.scheme.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.scheme.heap.Ratio;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/** Sums, products, order and exactness. Every argument is a number. */
public final class Arithmetic {
  /** Bits in an exact integer. */
  public static final long BITS = 1L << 28;

  /** What {@link #compare} gives if either number is not one. */
  public static final int UNORDERED = 2;

  private Arithmetic() {}

  public static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof Ratio;
  }

  public static boolean isExactInteger(Object value) {
    return value instanceof Long || value instanceof BigInteger;
  }

  public static boolean isInteger(Object value) {
    return isExactInteger(value)
        || (value instanceof Double it && Double.isFinite(it) && it == Math.rint(it));
  }

  /** An integer as a {@code Long}, if it fits. */
  public static Object normal(BigInteger value) {
    return value.bitLength() < Long.SIZE ? (Object) value.longValue() : value;
  }

  /** Of an exact number. */
  public static BigInteger numerator(Object exact) {
    return exact instanceof Long it
        ? BigInteger.valueOf(it)
        : exact instanceof Ratio it ? it.numerator() : (BigInteger) exact;
  }

  /** Of an exact number. */
  public static BigInteger denominator(Object exact) {
    return exact instanceof Ratio it ? it.denominator() : BigInteger.ONE;
  }

  /** Counts a result of so many bits. */
  static void make(Store store, double bits) {
    if (bits > BITS) {
      throw new LimitException(
          "a number would have more bits than the limit of " + Limits.show(BITS));
    }
    store.allocate(48 + (long) bits / 8);
  }

  /** Counts a product or a quotient, for which Java has methods that take less than the square. */
  static void work(Store store, double bits, double otherBits) {
    store.burn(
        (long) (Math.max(bits, otherBits) / 64 * Math.sqrt(Math.min(bits, otherBits) / 64 + 1)));
  }

  private static BigInteger times(Store store, BigInteger a, BigInteger b) {
    make(store, (double) a.bitLength() + b.bitLength());
    work(store, a.bitLength(), b.bitLength());
    return a.multiply(b);
  }

  static BigInteger gcd(Store store, BigInteger a, BigInteger b) {
    store.burn(4 + (a.bitLength() / 32L + 1) * (b.bitLength() / 32L + 1));
    return a.gcd(b);
  }

  static Object fraction(Store store, BigInteger numerator, BigInteger denominator) {
    if (denominator.signum() == 0) {
      throw new Wrong("division by zero");
    }
    make(store, numerator.bitLength());
    if (denominator.equals(BigInteger.ONE)) {
      return normal(numerator);
    }
    BigInteger common = gcd(store, numerator, denominator);
    common = denominator.signum() < 0 ? common.negate() : common;
    return common.equals(denominator)
        ? normal(numerator.divide(common))
        : new Ratio(numerator.divide(common), denominator.divide(common));
  }

  public static double inexact(Store store, Object number) {
    if (!(number instanceof Ratio(BigInteger above, BigInteger below))) {
      return ((Number) number).doubleValue();
    }
    work(store, above.bitLength(), below.bitLength());
    int shift = 66 - (above.bitLength() - below.bitLength());
    BigInteger[] parts =
        above
            .abs()
            .shiftLeft(Math.max(shift, 0))
            .divideAndRemainder(below.shiftLeft(Math.max(-shift, 0)));
    // The lowest bit stands for the remainder, so that a tie is rounded rightly.
    return above.signum()
        * Math.scalb(
            (parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0)).doubleValue(), -shift);
  }

  public static Object exact(Store store, Object number) {
    if (!(number instanceof Double it)) {
      return number;
    }
    if (!Double.isFinite(it)) {
      throw new Wrong("no exact number is", it);
    }
    return it == Math.rint(it) && Math.abs(it) < 1e18
        ? (Object) it.longValue()
        : exact(store, new BigDecimal(it));
  }

  public static Object exact(Store store, BigDecimal decimal) {
    Object power = Powers.expt(store, 10L, Math.abs((long) decimal.scale()));
    return decimal.scale() > 0
        ? divide(store, normal(decimal.unscaledValue()), power)
        : multiply(store, normal(decimal.unscaledValue()), power);
  }

  public static Object add(Store store, Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y && ((x ^ (x + y)) & (y ^ (x + y))) >= 0) {
      return x + y;
    }
    if (a instanceof Double || b instanceof Double) {
      return inexact(store, a) + inexact(store, b);
    }
    if (a instanceof Ratio || b instanceof Ratio) {
      return fraction(
          store,
          times(store, numerator(a), denominator(b))
              .add(times(store, numerator(b), denominator(a))),
          times(store, denominator(a), denominator(b)));
    }
    return fraction(store, numerator(a).add(numerator(b)), BigInteger.ONE);
  }

  public static Object subtract(Store store, Object a, Object b) {
    return add(store, a, negate(store, b));
  }

  public static Object negate(Store store, Object number) {
    return switch (number) {
      case Long it when it != Long.MIN_VALUE -> -it;
      case Double it -> -it;
      case Ratio it -> new Ratio(it.numerator().negate(), it.denominator());
      default -> fraction(store, numerator(number).negate(), BigInteger.ONE);
    };
  }

  public static Object multiply(Store store, Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y && Math.multiplyHigh(x, y) == (x * y) >> 63) {
      return x * y;
    }
    if (a instanceof Double || b instanceof Double) {
      return inexact(store, a) * inexact(store, b);
    }
    return fraction(
        store,
        times(store, numerator(a), numerator(b)),
        times(store, denominator(a), denominator(b)));
  }

  public static Object divide(Store store, Object a, Object b) {
    if ((a instanceof Double || b instanceof Double) && !b.equals(0L)) {
      return inexact(store, a) / inexact(store, b);
    }
    return fraction(
        store,
        b.equals(0L) ? BigInteger.ZERO : times(store, numerator(a), denominator(b)),
        times(store, denominator(a), numerator(b)));
  }

  /** -1, 0, 1 or {@link #UNORDERED}. It rounds nothing, so the order is transitive. */
  public static int compare(Store store, Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    if (isRounded(a, b) || isRounded(b, a)) {
      return a instanceof Double x && !Double.isFinite(x)
          ? order(x, 0)
          : b instanceof Double y && !Double.isFinite(y)
              ? order(0, y)
              : compare(store, exact(store, a), exact(store, b));
    } else if (a instanceof Double || b instanceof Double) {
      return order(inexact(store, a), inexact(store, b));
    }
    return times(store, numerator(a), denominator(b))
        .compareTo(times(store, numerator(b), denominator(a)));
  }

  private static boolean isRounded(Object exact, Object inexact) {
    return inexact instanceof Double
        && !(exact instanceof Double)
        && !(exact instanceof Long it && it == it.intValue());
  }

  private static int order(double a, double b) {
    return a < b ? -1 : a > b ? 1 : a == b ? 0 : UNORDERED;
  }

  /** As {@link #compare} with zero. */
  public static int sign(Object number) {
    return number instanceof Long it
        ? Long.signum(it)
        : number instanceof Double it ? order(it, 0) : numerator(number).signum();
  }
}

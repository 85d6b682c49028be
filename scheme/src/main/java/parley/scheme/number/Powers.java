package parley.scheme.number;

import java.math.BigInteger;
import parley.scheme.heap.Ratio;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/** Powers, roots and logarithms. */
public final class Powers {
  private Powers() {}

  /** Refuses a result that only a complex number could be. */
  public static double real(double result, double from) {
    if (Double.isNaN(result) && Double.isFinite(from)) {
      throw new Wrong("there are no complex numbers, and so no result for", from);
    }
    return result;
  }

  public static Object expt(Store store, Object base, Object exponent) {

    if (base instanceof Double it && it < 0 && exponent instanceof BigInteger times) {
      return Math.pow(-it, times.doubleValue()) * (times.testBit(0) ? -1 : 1);
    }
    if (base instanceof Double || !Arithmetic.isExactInteger(exponent)) {
      double x = Arithmetic.inexact(store, base);
      double y = Arithmetic.inexact(store, exponent);
      return Double.isFinite(y) ? real(Math.pow(x, y), x) : Math.pow(x, y);
    }
    BigInteger times = Arithmetic.numerator(exponent).abs();
    BigInteger above = power(store, Arithmetic.numerator(base), times);
    Object result =
        base instanceof Ratio it && times.signum() > 0
            ? new Ratio(above, power(store, it.denominator(), times))
            : Arithmetic.normal(above);
    return Arithmetic.sign(exponent) < 0 ? Arithmetic.divide(store, 1L, result) : result;
  }

  private static BigInteger power(Store store, BigInteger base, BigInteger times) {
    if (base.abs().bitLength() <= 1) {
      return times.signum() == 0 ? BigInteger.ONE : times.testBit(0) ? base : base.abs();
    }
    double bits = log(base.abs()) / Math.log(2) * times.doubleValue();
    Arithmetic.make(store, bits);
    Arithmetic.work(store, bits, bits);
    return base.pow(times.intValueExact());
  }

  private static double log(BigInteger value) {
    int excess = Math.max(0, value.bitLength() - 1000);
    return Math.log(value.shiftRight(excess).doubleValue()) + excess * Math.log(2);
  }

  public static double log(Store store, Object number) {
    double x = Arithmetic.inexact(store, number);
    return number instanceof BigInteger it && it.signum() > 0 ? log(it) : real(Math.log(x), x);
  }

  /** The whole part of the root of a number that is not negative. */
  public static BigInteger root(Store store, BigInteger value) {
    Arithmetic.make(store, value.bitLength());
    Arithmetic.work(store, 8.0 * value.bitLength(), value.bitLength());
    return value.sqrt();
  }

  /** It is exact where it can be. */
  public static Object sqrt(Store store, Object number) {
    double x = Arithmetic.inexact(store, number);
    if (!(number instanceof Double) && x >= 0) {
      Object root =
          Arithmetic.fraction(
              store,
              root(store, Arithmetic.numerator(number).abs()),
              root(store, Arithmetic.denominator(number)));
      if (Arithmetic.multiply(store, root, root).equals(number)) {
        return root;
      }
      if (Double.isInfinite(x)) {
        return Arithmetic.inexact(store, root);
      }
    }
    return real(Math.sqrt(x), x);
  }
}

package parley.kernel;

import java.math.BigDecimal;

/** An exact number. Each has one form, so {@code 2.0} is the whole number {@code 2}. */
public abstract sealed class Numeral extends Term permits Int, Decimal {
  Numeral() {}

  /**
   * The number of this value.
   *
   * @throws LimitException if it has too many digits
   */
  public static Numeral of(BigDecimal value) {
    BigDecimal plain = value.stripTrailingZeros();
    long whole = (long) plain.precision() - plain.scale();
    if (whole > Limits.DIGITS || plain.scale() > Limits.DIGITS) {
      throw tooLong();
    }
    boolean fits = plain.scale() <= 0 && whole < 20 && plain.toBigInteger().bitLength() < 64;
    return fits ? Int.of(plain.longValue()) : new Decimal(plain);
  }

  /**
   * Reads decimal digits, with an optional sign, fraction and exponent.
   *
   * @throws NumberFormatException if the text is no number
   * @throws LimitException if it has too many digits
   */
  public static Numeral parse(String digits) {
    if (digits.length() > 2 * Limits.DIGITS + 2) {
      throw tooLong();
    }
    Numeral number = of(new BigDecimal(digits));
    return number instanceof Int whole && digits.indexOf('.') >= 0 ? whole.withPoint() : number;
  }

  private static LimitException tooLong() {
    return new LimitException(
        "a number is longer than the limit of " + Limits.show(Limits.DIGITS) + " digits");
  }
}

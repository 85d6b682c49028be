package parley.scheme.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Ratio;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/** Numbers as text. */
public final class Numerals {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[+-]?+\\d++)?+");
  private static final Map<String, Double> SPECIAL =
      Map.of(
          "+inf.0",
          Double.POSITIVE_INFINITY,
          "-inf.0",
          Double.NEGATIVE_INFINITY,
          "+nan.0",
          Double.NaN,
          "-nan.0",
          Double.NaN);

  private Numerals() {}

  /** The number that a text is, or null if it is none. */
  public static @Nullable Object parse(Store store, String text, int defaultRadix) {
    if (text.length() < 13 && isWhole(text, defaultRadix)) {
      return Long.parseLong(text, defaultRadix);
    }
    if (text.isEmpty()
        || (text.length() == 1
            || (defaultRadix == 10 && "+-.#0123456789".indexOf(text.charAt(0)) < 0))) {
      return null;
    }
    store.burn(8 + (long) text.length() * text.length() / 400);
    String rest = text.toLowerCase(Locale.ROOT);
    int radix = 0;
    char exactness = ' ';
    for (; rest.length() > 2 && rest.charAt(0) == '#'; rest = rest.substring(2)) {
      int base = "bodx".indexOf(rest.charAt(1));
      if (base >= 0 && radix == 0) {
        radix = new int[] {2, 8, 10, 16}[base];
      } else if ("ei".indexOf(rest.charAt(1)) >= 0 && exactness == ' ') {
        exactness = rest.charAt(1);
      } else {
        return null;
      }
    }
    Object number = unprefixed(store, rest, radix == 0 ? defaultRadix : radix, exactness == 'e');
    return number != null && exactness == 'i' ? (Object) Arithmetic.inexact(store, number) : number;
  }

  private static boolean isWhole(String text, int radix) {
    int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    for (int i = first; i < text.length(); i++) {
      if (text.charAt(i) > 'z' || Character.digit(text.charAt(i), radix) < 0) {
        return false;
      }
    }
    return text.length() > first;
  }

  private static @Nullable Object unprefixed(Store store, String text, int radix, boolean exact) {
    int slash = text.indexOf('/');
    String above = slash < 0 ? text : text.substring(0, slash);
    String below = slash < 0 ? "1" : text.substring(slash + 1);
    if (isWhole(above, radix) && isWhole("+" + below, radix)) {
      var denominator = new BigInteger(below, radix);
      return denominator.signum() == 0
          ? null
          : Arithmetic.fraction(store, new BigInteger(above, radix), denominator);
    } else if (radix != 10 || !DECIMAL.matcher(text).matches()) {
      return exact ? null : SPECIAL.get(text);
    }
    try {
      return exact
          ? Arithmetic.exact(store, new BigDecimal(text))
          : (Object) Double.parseDouble(text);
    } catch (NumberFormatException exponentTooLarge) {
      return null;
    }
  }

  /** An inexact number is written only in decimal. */
  public static String show(Store store, Object number, int radix) {
    return switch (number) {
      case Long it -> Long.toString(it, radix);
      case Double it when radix != 10 ->
          throw new Wrong("an inexact number is written only in decimal:", it);
      case Double it -> show(it);
      case Ratio it ->
          show(store, it.numerator(), radix) + "/" + show(store, it.denominator(), radix);
      default -> {
        var it = (BigInteger) number;
        store.allocate(it.bitLength());
        Arithmetic.work(store, 8.0 * it.bitLength(), it.bitLength());
        yield it.toString(radix);
      }
    };
  }

  private static String show(double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "+nan.0" : number > 0 ? "+inf.0" : "-inf.0";
    }
    String text = Double.toString(number);
    BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
    // As in Guile, a large number is written out if that adds no more than three zeros.
    return Math.abs(number) < 1e7 || digits.scale() < -3
        ? text.replace('E', 'e')
        : digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
  }
}

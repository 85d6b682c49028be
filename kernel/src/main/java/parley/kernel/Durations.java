package parley.kernel;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Durations as users write them: {@code 200ms}, {@code 30s}, {@code 5m}, {@code 2h}, {@code 7d}.
 */
public final class Durations {
  private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
  private static final long[] MILLIS = {86_400_000, 3_600_000, 60_000, 1000, 1};

  private Durations() {}

  /**
   * The milliseconds in a written duration.
   *
   * @throws IllegalArgumentException if the text is no duration, or one past the limit
   */
  public static long parse(String text) {
    int digits = 0;
    while (digits < text.length() && "0123456789.".indexOf(text.charAt(digits)) >= 0) {
      digits++;
    }
    int unit = UNITS.indexOf(text.substring(digits));
    String amount = text.substring(0, digits);
    if (unit < 0 || !amount.matches("[0-9]{1,30}(\\.[0-9]{1,30})?")) {
      throw new IllegalArgumentException(
          Notation.clip(text, 40) + " is not a duration such as 200ms, 30s, 5m, 2h or 7d");
    }
    return checked(new BigDecimal(amount).multiply(BigDecimal.valueOf(MILLIS[unit])));
  }

  /**
   * Rounds up to whole milliseconds.
   *
   * @throws KindException if the duration is negative or past the limit
   */
  public static long checked(BigDecimal millis) {
    if (millis.signum() < 0 || millis.compareTo(BigDecimal.valueOf(Limits.DURATION)) > 0) {
      throw new KindException("a duration must lie between 0 and " + show(Limits.DURATION));
    }
    return millis.setScale(0, RoundingMode.CEILING).longValue();
  }

  /** Writes milliseconds in the largest unit that loses nothing. */
  public static String show(long millis) {
    int unit = 0;
    while (unit < MILLIS.length - 1 && (millis == 0 || millis % MILLIS[unit] != 0)) {
      unit++;
    }
    return millis / MILLIS[unit] + UNITS.get(unit);
  }
}

package parley.kernel;

import java.util.Locale;

/** The bounds on sources and values. Each is far above what a sound protocol needs. */
public final class Limits {
  /** Bytes in a source file. */
  public static final int SOURCE_BYTES = 8 << 20;

  /** Levels of nesting, in a source file or in a value. */
  public static final int NESTING = 200;

  /** The {@linkplain Term#weight weight} of one value, and so of one message or answer. */
  public static final int VALUE_WEIGHT = 32 << 20;

  /** Digits of a number, on either side of its point. */
  public static final int DIGITS = 1_000;

  /** Agents in one cast. */
  public static final int CAST = 1_000_000;

  /** The longest duration, in milliseconds: 36,500 days. */
  public static final long DURATION = 36_500L * 24 * 60 * 60 * 1000;

  /** Errors, or waiting agents, that one report spells out. */
  public static final int REPORTED = 20;

  private Limits() {}

  /**
   * Returns a weight that is within the limit. Values are held to their limits as they are made, so
   * no code that walks one need check.
   *
   * @throws LimitException if it is not
   */
  public static int checkWeight(long weight) {
    if (weight > VALUE_WEIGHT) {
      throw new LimitException(
          "a value is larger than the limit of " + (VALUE_WEIGHT >> 20) + " MB");
    }
    return (int) weight;
  }

  /**
   * Returns a depth plus one.
   *
   * @throws LimitException if that is past the limit
   */
  public static int deeper(int depth) {
    if (depth >= NESTING) {
      throw new LimitException("a value nests deeper than the limit of " + NESTING + " levels");
    }
    return depth + 1;
  }

  /** Writes a count as the messages about limits do: {@code 1,000,000}. */
  public static String show(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}

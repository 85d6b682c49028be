package parley.runtime;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;

/**
 * What one conversation may spend, its child scenes included. Past it, the status is {@code error}.
 *
 * @param messages delivered messages; a broadcast counts once for each receiver
 * @param questions questions put to minds; asking a broken mind again does not count
 * @param time how long it may last, or null for as long as it takes
 * @param steps steps in a row with no message and no question
 */
public record Budget(long messages, long questions, @Nullable Duration time, long steps) {
  /** 1,000,000 messages, 10,000 questions, any time, and 500,000,000 steps in a row. */
  public static final Budget DEFAULT = new Budget(1_000_000, 10_000, null, 500_000_000);

  /** Refuses an amount below zero, or a time past the limit on durations. */
  public Budget {
    if (messages < 0 || questions < 0 || steps < 0 || (time != null && time.isNegative())) {
      throw new IllegalArgumentException("a budget cannot be negative");
    } else if (time != null && time.compareTo(Duration.ofMillis(Limits.DURATION)) > 0) {
      throw new IllegalArgumentException("for a budget of any time, give none");
    }
  }

  /** This budget with another number of messages. */
  public Budget withMessages(long count) {
    return new Budget(count, questions, time, steps);
  }

  /** This budget with another number of questions. */
  public Budget withQuestions(long count) {
    return new Budget(messages, count, time, steps);
  }

  /** This budget with a time. */
  public Budget withTime(Duration longest) {
    return new Budget(messages, questions, longest, steps);
  }

  /** This budget with another number of steps in a row. */
  public Budget withSteps(long count) {
    return new Budget(messages, questions, time, count);
  }

  /** Says that one kind of budget is spent, and how to raise it. */
  static String spent(String amount, String kind) {
    return "the budget of "
        + amount
        + " is spent; if that is no runaway loop, raise the budget `"
        + kind
        + "`";
  }
}

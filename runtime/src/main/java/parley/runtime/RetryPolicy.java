package parley.runtime;

import parley.kernel.Decision;

/** How often, and how soon, a broken mind is asked again. */
final class RetryPolicy {
  static final int ATTEMPTS = 3;

  private static final long FIRST_PAUSE = 100;

  private RetryPolicy() {}

  /** Whether a mind that has broken so often is asked again. A deadline ends the asking itself. */
  static boolean allows(Decision decision, int breaks) {
    return decision.hasDeadline() || breaks < ATTEMPTS;
  }

  /** The milliseconds before it is. They double, up to a second or a sixteenth of the deadline. */
  static long pause(Decision decision, int breaks) {
    return Math.min(
        FIRST_PAUSE << Math.min(breaks - 1, 40), Math.max(1000, decision.within() / 16));
  }
}

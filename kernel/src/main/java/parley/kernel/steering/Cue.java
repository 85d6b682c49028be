package parley.kernel.steering;

import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;

/**
 * A move that can be made.
 *
 * @param seat whose it is
 * @param strand which of that agent's lines of control makes it; its own is 0
 * @param kind what sets it off
 * @param decision what the strand has asked, if it has
 */
public record Cue(int seat, int strand, Kind kind, @Nullable Decision decision) {
  /** What sets a move off. */
  public enum Kind {
    /** The strand is ready. */
    RUN,
    /** Its mind gives a value. */
    ANSWER,
    /** Its mind says <i>fail</i>. */
    FAIL,
    /** Its mind is silent until the question is withdrawn. */
    SILENCE,
    /** Its pause before asking again is over. */
    RETRY,
    /** Its wait times out. */
    TIMEOUT,
    /** Its wait times out, which it may only if nothing else can move. */
    IDLE;

    /** Whether a timeout or a deadline has to pass for it. */
    public boolean needsTimer() {
      return this == SILENCE || this == TIMEOUT;
    }

    /** Whether it ends a wait whose attempt has just failed. */
    public boolean endsWait() {
      return this == TIMEOUT || this == IDLE;
    }
  }
}

package parley.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which question crashes a process mind, so that it does not take the other conversations
 * with it. After a crash the next child gets half as many at a time, until one crashes it alone.
 */
final class Inquest {
  static final int UNLIMITED = Integer.MAX_VALUE;

  private static final long FIRST_PATIENCE = 1_000_000_000;

  private int window = UNLIMITED;

  /** How many of the questions that the last child held are still to be answered. */
  private int suspects;

  private long patience = FIRST_PATIENCE;
  private boolean childAnswered;

  /** The last child answered nothing, so this one must first show that it can. */
  private boolean onTrial;

  /** The last question to crash a child alone, if nothing has been answered since. */
  private @Nullable String culprit;

  private boolean hopeless;

  /** How many questions the child may hold at once. */
  int window() {
    return onTrial ? 1 : window;
  }

  /** How long a child may be silent while questions are held back. It doubles with each crash. */
  long patienceNanos() {
    return patience;
  }

  /** Holds nothing back any more, since the child may be slow, or want more before it answers. */
  void adjourn() {
    window = UNLIMITED;
    onTrial = false;
  }

  /** Whether the program itself is at fault, so that every question loses an attempt. */
  boolean isHopeless() {
    return hopeless;
  }

  void answered() {
    childAnswered = true;
    onTrial = false;
    hopeless = false;
    culprit = null;
    if (suspects > 0 && --suspects == 0) {
      close();
    }
  }

  /** A child has ended while it held these questions. Says whether they lose an attempt. */
  boolean ended(boolean cleanly, List<String> held) {
    boolean fruitless = !childAnswered;
    childAnswered = false;
    if (cleanly && !fruitless) {
      return false;
    }
    onTrial = fruitless;
    if (held.size() > 1) {
      suspects = held.size();
      window = (suspects + 1) / 2;
      patience = Math.min(2 * patience, Long.MAX_VALUE / 4);
      return hopeless;
    }
    String alone = held.isEmpty() ? null : held.getFirst();
    hopeless |= fruitless && (alone == null || (culprit != null && !culprit.equals(alone)));
    culprit = alone;
    close();
    return true;
  }

  private void close() {
    window = UNLIMITED;
    suspects = 0;
    patience = FIRST_PATIENCE;
  }
}

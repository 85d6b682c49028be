package parley.runtime;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;

/**
 * Finds out which question crashes a process mind, so that it does not take the other conversations
 * with it. After a crash the next child gets half as many at a time, until one crashes it alone.
 */
final class Inquest {
  /** Who loses an attempt for the end of a child. */
  enum Verdict {
    NOBODY,
    /** The questions that it held and that have crashed a child alone, now or before. */
    CULPRITS,
    /** The program itself is at fault, so every open question does. */
    EVERYBODY
  }

  static final int UNLIMITED = Integer.MAX_VALUE;

  /** How many new culprits in a row, with no answer between, condemn a program that once worked. */
  private static final int STREAK = 8;

  private static final int REMEMBERED = 10_000;
  private static final long FIRST_PATIENCE = 5_000_000_000L;

  private final SequencedSet<String> culprits = new LinkedHashSet<>();
  private int streak;
  private int window = UNLIMITED;

  /** How many of the questions that the last child held are still to be answered. */
  private int suspects;

  private long patience = FIRST_PATIENCE;
  private boolean everAnswered;
  private boolean childAnswered;
  private boolean onTrial;

  /** How many questions the child may hold at once. */
  int window() {
    return onTrial ? 1 : window;
  }

  /** Whether the last child answered nothing, so that this one must first show that it can. */
  boolean isOnTrial() {
    return onTrial;
  }

  boolean isCulprit(String id) {
    return culprits.contains(id);
  }

  /** How long a child may be silent while questions are held back. */
  long patienceNanos() {
    return patience;
  }

  /** Holds nothing back any more, since the child may be slow, or want more before it answers. */
  void adjourn() {
    window = UNLIMITED;
    onTrial = false;
    patience = Math.min(8 * patience, Long.MAX_VALUE / 16);
  }

  void answered() {
    everAnswered = true;
    childAnswered = true;
    onTrial = false;
    streak = 0;
    if (suspects > 0 && --suspects == 0) {
      window = UNLIMITED;
      patience = FIRST_PATIENCE;
    }
  }

  /** A child has ended while it held these questions. */
  Verdict ended(boolean cleanly, List<String> held) {
    boolean fruitless = !childAnswered;
    childAnswered = false;
    if (cleanly && !fruitless) {
      return Verdict.NOBODY;
    }
    onTrial = fruitless;
    boolean explained = held.stream().anyMatch(culprits::contains);
    if (held.size() > 1 && !explained) {
      suspects = held.size();
      window = (suspects + 1) / 2;
    } else if (!explained) {
      streak += fruitless ? 1 : 0;
      held.forEach(this::remember);
      window = everAnswered ? UNLIMITED : window;
    }
    return !everAnswered || (streak >= STREAK && !explained) ? Verdict.EVERYBODY : Verdict.CULPRITS;
  }

  private void remember(String culprit) {
    culprits.add(culprit);
    if (culprits.size() > REMEMBERED) {
      culprits.removeFirst();
    }
  }
}

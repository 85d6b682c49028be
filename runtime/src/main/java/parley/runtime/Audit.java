package parley.runtime;

import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;
import parley.kernel.Scale;

/**
 * The checks that are too dear to make at each step: that a conversation is not spinning in
 * silence, and not hoarding memory. A step allocates little, so steps say when it is time to look.
 */
final class Audit {
  /** The bytes that one conversation may hold. */
  static final long MEMORY = 512L << 20;

  private static final int PERIOD = 1 << 22;

  private long traffic;
  private long silentSteps;
  private long unweighedSteps;

  static long period(Budget budget) {
    return Math.min(PERIOD, budget.steps() / 4);
  }

  /** Returns why the conversation must stop, or null. */
  @Nullable String check(ConversationCell cell, int steps) {
    Budget budget = cell.budget();
    long now = budget.messages() - cell.messagesLeft + cell.questionsAsked;
    silentSteps = now == traffic ? silentSteps + steps : 0;
    traffic = now;
    if (silentSteps > budget.steps()) {
      return Budget.spent(
          Notation.count(budget.steps(), "step") + " with no message or question", "steps");
    }
    unweighedSteps += steps;
    if (unweighedSteps >= PERIOD) {
      unweighedSteps = 0;
      var scale = new Scale();
      cell.root.weigh(scale);
      if (scale.bytes() > MEMORY) {
        return "the conversation holds more than the limit of " + (MEMORY >> 20) + " MB";
      }
    }
    return null;
  }
}

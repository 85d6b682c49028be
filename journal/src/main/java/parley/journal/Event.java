package parley.journal;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/**
 * Something that has come to a cell from outside. A question goes by the number at the end of its
 * id.
 */
public sealed interface Event {
  /**
   * The beginning.
   *
   * @param inputs those that were given
   * @param seed that of a conversation in simulated time, or null
   * @param chance where the random numbers of its players start
   * @param by who has started it, or the empty string
   */
  record Start(Map<String, Term> inputs, @Nullable Long seed, long chance, String by)
      implements Event {}

  /** Time has passed, or a long stretch of work goes on. */
  record Tick() implements Event {}

  /**
   * A question is settled.
   *
   * @param question its number
   * @param value the answer, or null for <i>fail</i>
   * @param reason why it is <i>fail</i>
   * @param by who has given it, or the empty string for a mind
   */
  record Answer(long question, @Nullable Term value, String reason, String by) implements Event {}

  /** The mind of a question has broken. */
  record Broke(long question, String reason) implements Event {}

  /** A question that is declared {@code once} may have been asked, and no answer is on record. */
  record Doubt(long question) implements Event {}

  /** A question has not been put to its mind, as the process was stopping. */
  record Withheld(long question) implements Event {}

  /** A question that was parked is asked again. */
  record Retry(long question, String by) implements Event {}

  /** A process has taken the cell up again. */
  record Resume(String by) implements Event {}

  /** The cell cannot go on. What followed from the event before this was not carried out. */
  record Park(String reason) implements Event {}

  /** Someone has ended it. */
  record Cancel(String by) implements Event {}

  /** A message to a resident. */
  record Mail(String sender, String performative, List<Term> args) implements Event {}
}

package parley.checker.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Span;

/**
 * Something in a run that a reader sees.
 *
 * @param agent who does it
 * @param receivers to whom, if it is a send
 * @param text the message, or words that follow the agent's name
 * @param place the operation in the protocol, where that is known
 * @param unread those of the receivers who never take the message, though they should
 * @param finishes whether it is no send, and the agent finishes right after it
 * @param arrivalOf for the arrival of a message, the index of the event that sent it
 */
public record Event(
    AgentName agent,
    List<AgentName> receivers,
    String text,
    @Nullable Span place,
    List<AgentName> unread,
    boolean finishes,
    int arrivalOf) {
  /** What {@link #arrivalOf} is for any other event. */
  public static final int NO_ARRIVAL = -1;

  /** Makes an event that is no arrival. */
  public Event(
      AgentName agent,
      List<AgentName> receivers,
      String text,
      @Nullable Span place,
      List<AgentName> unread,
      boolean finishes) {
    this(agent, receivers, text, place, unread, finishes, NO_ARRIVAL);
  }

  /** Makes an event of which nothing more is known yet. */
  public Event(AgentName agent, List<AgentName> receivers, String text, @Nullable Span place) {
    this(agent, receivers, text, place, List.of(), false);
  }

  /** Whether it is a send. */
  public boolean isSend() {
    return !receivers.isEmpty();
  }
}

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
 */
public record Event(
    AgentName agent,
    List<AgentName> receivers,
    String text,
    @Nullable Span place,
    List<AgentName> unread,
    boolean finishes) {
  /** Makes an event of which nothing more is known yet. */
  public Event(AgentName agent, List<AgentName> receivers, String text, @Nullable Span place) {
    this(agent, receivers, text, place, List.of(), false);
  }

  /** Whether it is a send. */
  public boolean isSend() {
    return !receivers.isEmpty();
  }
}

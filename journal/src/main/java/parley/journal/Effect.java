package parley.journal;

import java.util.List;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Status;
import parley.kernel.Term;

/** Something that has followed from an {@link Event}. A replay must give the same again. */
public sealed interface Effect {
  /**
   * A message has passed.
   *
   * @param scene the name of the child scene in which it has, or the empty string
   * @param message the message
   * @param senderRole the role of its sender, or the empty string outside a conversation
   * @param receiverRole that of its receiver
   */
  record Sent(String scene, Message message, String senderRole, String receiverRole)
      implements Effect {
    @Override
    public String toString() {
      return (scene.isEmpty() ? "" : "in " + scene + ": ") + message;
    }
  }

  /** A question has been put. The arguments of a machine's {@code choose} are left out. */
  record Asked(long question, String agent, String role, String decision, List<Term> args)
      implements Effect {
    @Override
    public String toString() {
      return "!"
          + agent
          + " asks "
          + decision
          + "("
          + Notation.commas(args)
          + "), question "
          + question;
    }
  }

  /** An agent has printed; or, with no name, there is a warning. */
  record Printed(String agent, String text) implements Effect {
    @Override
    public String toString() {
      return (agent.isEmpty() ? "" : "[" + agent + "] ") + text;
    }
  }

  /** The conversation has ended. */
  record Ended(Status status) implements Effect {
    @Override
    public String toString() {
      return "it ends: " + status;
    }
  }
}

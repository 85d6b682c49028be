package parley.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** Where the outputs for one partner of a live dialogue go. Only the dialogue's thread calls it. */
interface Contact {
  /** Takes an output, with the way back to the latest message of the partner's that was used. */
  void send(String performative, List<Term> args, @Nullable Address replyTo);

  /** Whether it can take no output now. If that changes, it tells the dialogue. */
  default boolean isFull() {
    return false;
  }

  /** The resident from which all the partner's messages come, if there is one. */
  default @Nullable ResidentCell resident() {
    return null;
  }

  /** A step waits for the partner. */
  default void want() {}

  /** It has waited past the partner's deadline. */
  default void giveUp() {}

  /** There are no more outputs; with a reason, if the dialogue has ended badly. */
  default void close(@Nullable String failure) {}
}

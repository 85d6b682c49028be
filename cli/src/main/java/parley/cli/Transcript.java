package parley.cli;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.journal.Effect;
import parley.journal.Entry;
import parley.kernel.Message;
import parley.kernel.Status;
import parley.runtime.Outcome;

/** One way of printing a run. Several threads may call it at once. */
interface Transcript {
  static Transcript of(Console console, boolean json, boolean journalled) {
    return json ? new JsonTranscript(console, journalled) : new TextTranscript(console, journalled);
  }

  /** Shows the messages of an entry of a journal. */
  default void show(Entry entry, long conversation) {
    for (Effect effect : entry.effects()) {
      if (effect instanceof Effect.Sent it) {
        message(it.message(), conversation, it.scene().isEmpty() ? null : it.scene());
      }
    }
  }

  /** What would be an error is parked, if there is a journal to go on from. */
  static String word(Status status, boolean journalled) {
    return journalled && status == Status.ERROR ? "parked" : status.toString();
  }

  /**
   * Prints a delivered message.
   *
   * @param conversation the number of its conversation, or 0 if there is only one
   * @param childScene the name of the child scene in which it passed, if it did
   */
  void message(Message message, long conversation, @Nullable String childScene);

  /** Prints the last line. The counts are empty if there was only one conversation. */
  void end(Outcome total, Map<Status, Long> counts);
}

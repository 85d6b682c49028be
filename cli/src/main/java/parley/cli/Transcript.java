package parley.cli;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Message;
import parley.kernel.Status;
import parley.runtime.Outcome;

/** One way of printing a run. Several threads may call it at once. */
interface Transcript {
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

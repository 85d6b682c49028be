package parley.strobe;

import org.jspecify.annotations.Nullable;

/** Everything beyond an agent. No method may block, or call the agent. */
public interface Outside {
  /** Sends a letter. If it is a reply, the token is the one that came with what it replies to. */
  void send(Letter letter, @Nullable Object token);

  /**
   * Takes a line that has been printed, or that says what went wrong where there is nobody to reply
   * to.
   */
  void log(String line);

  /** The time in milliseconds. */
  long now();
}

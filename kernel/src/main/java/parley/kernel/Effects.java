package parley.kernel;

import java.util.List;

/** Everything that a {@link Behaviour} can do to the world, or learn of it, while it advances. */
public interface Effects {
  /**
   * Counts messages that are about to be delivered, and says whether anyone is watching. Only then
   * need the behaviour report each one to {@link #sent}.
   *
   * @throws LimitException if the budget does not cover them
   */
  boolean sending(long messages);

  /** How many messages the behaviour may deliver first, and count with {@link #sending} later. */
  long unwatchedMessages();

  /** A message passed between the agents in two seats. {@code later} of the same send follow. */
  void sent(int from, int to, String performative, List<Term> args, int later);

  /**
   * Puts a question to the mind of the agent in a seat.
   *
   * @throws LimitException if the budget does not cover it
   */
  void ask(int ticket, int seat, Decision decision, List<Term> args, Span place);

  /** The time in milliseconds, which never goes back. */
  long now();

  /** The first moment at which at least so many milliseconds will have passed. */
  long after(long millis);

  /** Sets a timer for a moment. */
  void setTimer(int ticket, long at);

  /** Withdraws a timer. */
  void cancelTimer(int ticket);

  /** Ends the conversation. Nothing follows. */
  void finish(Ending ending);
}

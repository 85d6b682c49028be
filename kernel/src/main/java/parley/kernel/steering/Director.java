package parley.kernel.steering;

import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import parley.kernel.Span;
import parley.kernel.Term;

/** Makes the choices within a move, and hears what the move does. */
public interface Director {
  /** Whose message a receive takes, of two or more senders who have one that matches. */
  int sender(int earliest, BitSet senders);

  /** Whether the time of a wait is up, after a failed attempt that it would otherwise repeat. */
  boolean timesOut();

  /** Whether to cut the move short. Every way round a loop asks this. */
  boolean holds();

  /** The time, in milliseconds. */
  Term now();

  /** A message was sent to the agents in some seats. */
  void sent(Post post, List<Integer> receivers, Span place);

  /** The mover took a message out of its mailbox. */
  void took(Post post, Span place);

  /** A message has reached the agent in a seat, where that is a move of its own. */
  default void arrived(int seat, Post post) {}

  /** The operation of this number was started. */
  default void reached(int operation) {}

  /**
   * A receive could have gone otherwise if one of some senders had sent on its topic.
   *
   * @param waiting whether it is part of a wait that then merely parked
   */
  default void missed(Topic topic, Supplier<BitSet> senders, boolean waiting) {}

  /**
   * Something else that a reader of the run needs to know, in words that follow an agent's name.
   */
  default void note(Span place, Supplier<String> what) {}

  /** The mover has finished. */
  default void finished() {}
}

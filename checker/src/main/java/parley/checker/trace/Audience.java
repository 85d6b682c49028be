package parley.checker.trace;

import java.util.List;
import java.util.function.Supplier;
import parley.kernel.Span;
import parley.kernel.steering.Post;

/** Hears what happens while a {@link Player} plays. */
public interface Audience {
  /** A message was sent to the agents in some seats. */
  default void sent(Post post, List<Integer> receivers, Span place) {}

  /** An agent took a message, which may have overtaken that of another sender. */
  default void took(int seat, Post post, boolean overtaking, Span place) {}

  /** A message reached an agent, where that is a move of its own. */
  default void arrived(int seat, Post post) {}

  /** An agent did something else that a reader needs to know. */
  default void note(int seat, Span place, Supplier<String> what) {}

  /** An agent finished. */
  default void finished(int seat) {}

  /** The operation of this number was started. */
  default void reached(int operation) {}
}

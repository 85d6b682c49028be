package parley.kernel.steering;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Behaviour;
import parley.kernel.Effects;
import parley.kernel.Ending;

/**
 * A conversation in which the agents of some seats do nothing by themselves. Its driver sends for
 * them, and collects their mail. A method that returns an ending has ended the conversation.
 */
public interface Open {
  /** What takes the events of the other agents. It must not be advanced. */
  Behaviour inside();

  /** Lets the other agents move, for about so many steps. */
  @Nullable Ending advance(int quota, Effects effects);

  /** Sends a message from one of the open seats, as its own rules would. */
  @Nullable Ending send(Post post, List<Integer> receivers, Effects effects);

  /** Empties the mailbox of one of the open seats. */
  List<Post> collect(int seat);

  /** Whether all the other agents have finished. */
  boolean hasFinished();

  /** Goes on as if nothing more will come from the open seats until something else has moved. */
  @Nullable Ending standstill();
}

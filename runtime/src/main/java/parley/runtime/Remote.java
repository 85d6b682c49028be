package parley.runtime;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Message;

/**
 * An address in another process. The {@code aide} module makes these; applications only use them.
 */
public non-sealed interface Remote extends Address {
  /** Takes a message without blocking, and says whether there is room for more. */
  boolean send(Message message);

  /**
   * Says whether a resident that has sent to it must wait. If so, the action is run once it need
   * not.
   */
  boolean holdsBack(String sender, Runnable resume);

  /**
   * Runs an action once its agent has gone: with the reason, or with null if it has ended in good
   * order.
   *
   * @param watcher the resident that wants to know
   * @param seen whether that has heard from it; if not, it may be yet to come
   * @return what withdraws the action; or null if the watcher is not on the network yet
   */
  @Nullable Runnable watch(String watcher, boolean seen, Consumer<@Nullable String> gone);

  /** Where one message has come from. What goes there is marked as a reply to it. */
  interface Origin extends Remote {
    /** That message. */
    Message original();

    /** Whether it is a question that has not been answered. */
    boolean awaitsReply();

    /** If it says that something could not be sent or answered: the agent that was to get that. */
    @Nullable String unreached();

    /** The handler has returned from it. */
    void handled();

    @Override
    default String name() {
      return original().sender();
    }
  }
}

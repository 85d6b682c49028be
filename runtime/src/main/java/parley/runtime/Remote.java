package parley.runtime;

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

  /** Hears what becomes of an agent. */
  interface Watcher {
    /** It has gone: for a reason, or in good order. Nothing more is heard. */
    void gone(@Nullable String why);

    /** Another has taken its name, so what it owed will not come. */
    default void replaced(String why) {}
  }

  /**
   * Watches its agent.
   *
   * @param resident the name of the one that wants to know
   * @param seen whether that has heard from the agent; if not, it may be yet to come
   * @return what stops the watching; or null if the resident is not on the network yet
   */
  @Nullable Runnable watch(String resident, boolean seen, Watcher watcher);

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

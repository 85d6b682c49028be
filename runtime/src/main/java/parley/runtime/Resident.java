package parley.runtime;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Message;
import parley.kernel.Term;

/**
 * An agent that outlives any conversation, in a cell of its own. It handles one message at a time,
 * so its handler needs no lock. Any thread may use this handle.
 *
 * <p>Its mailbox is bounded. Once {@link #CAPACITY} messages wait in it, a thread that sends more
 * blocks, and a resident that does is paused until they have been collected. Arguments are terms,
 * or plain Java data as {@link Term#of} takes it.
 */
public sealed interface Resident extends Address permits ResidentCell {
  /** How many messages may wait before their senders are held back. */
  int CAPACITY = 1024;

  /** How many may wait at all, from senders that cannot be held back. */
  int OVERFLOW = 1_000_000;

  /** What a resident does with a message. */
  @FunctionalInterface
  interface Handler {
    /** Runs on a runtime thread, so it must not block. If it throws, the resident stops. */
    void receive(Message message, Context context) throws Exception;
  }

  /** What a handler can do. It is good only until the handler returns. */
  interface Context {
    /** The resident whose handler is running. */
    Resident self();

    /** The way back to the sender of the present message, which can be kept for a later reply. */
    Address sender();

    /**
     * Sends a message, and never blocks.
     *
     * @return false if the receiver has stopped
     * @throws LimitException if {@link #OVERFLOW} messages already wait for it
     */
    boolean send(Address to, String performative, Object... args);

    /** Sends a message to the {@link #sender}. */
    boolean reply(String performative, Object... args);

    /** Sends this resident a message after a while; at once, if that is negative. */
    void after(Duration delay, String performative, Object... args);
  }

  /**
   * Sends a message from outside the runtime, and first waits for room.
   *
   * @throws IllegalStateException if the resident has stopped
   */
  void tell(String performative, Object... args) throws InterruptedException;

  /** Like {@link #tell}, with a future of the first reply. It fails if the resident stops first. */
  CompletableFuture<Message> ask(String performative, Object... args) throws InterruptedException;

  /**
   * Takes a message from another process, without blocking. A network calls this.
   *
   * @throws LimitException if {@link #OVERFLOW} messages already wait
   */
  void accept(Remote.Origin origin);

  /**
   * This resident as a mind. A question arrives as a message named after its decision. A reply with
   * the performative {@code fail} is <i>fail</i>; any other answers with its one argument.
   */
  Mind asMind();

  /** Refuses further messages, and stops it once it has handled those that are waiting. */
  void stop();

  /**
   * Runs an action once it has stopped: with the reason if it has failed, or else with null. The
   * action must not block. Returns what withdraws it.
   */
  Runnable onStop(Consumer<@Nullable String> action);

  /** A future that completes when it has stopped; exceptionally, if its handler threw. */
  CompletableFuture<Void> stopped();
}

package parley.runtime;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import parley.kernel.Debt;
import parley.runtime.cell.Scheduler;

/** One run of a protocol. Any thread may use it. */
public sealed interface Conversation permits ConversationCell {
  /** An id that no other conversation has, in this run of the program or any other. */
  String id();

  /** Ends it as {@code cancelled}, with its questions and child scenes, unless it has ended. */
  void cancel();

  /** Calls an action once it has ended. The action may run on a runtime thread: do not block. */
  void onEnd(Consumer<Outcome> action);

  /** A future of its commitments as they now stand, or stood at its end. A scene has none. */
  CompletableFuture<List<Debt>> ledger();

  /** A new future of its outcome, which never completes exceptionally by itself. */
  default CompletableFuture<Outcome> outcome() {
    var future = new CompletableFuture<Outcome>();
    onEnd(future::complete);
    return future;
  }

  /**
   * Waits for its end.
   *
   * @throws InterruptedException if the thread is interrupted; the conversation goes on
   */
  default Outcome await() throws InterruptedException {
    Scheduler.checkMayBlock("await()");
    var ended = new ArrayBlockingQueue<Outcome>(1);
    onEnd(ended::add);
    return ended.take();
  }
}

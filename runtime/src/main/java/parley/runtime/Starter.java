package parley.runtime;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import parley.runtime.cell.Cell;
import parley.runtime.cell.Scheduler;

/** Starts many conversations, a batch in each turn, so that short ones never pile up. */
final class Starter extends Cell {
  private static final int AGENTS_PER_TURN = 1024;

  private final Plan plan;
  private final Consumer<Conversation> started;
  private final CompletableFuture<Void> finished = new CompletableFuture<>();
  private long left;

  private Starter(Plan plan, long count, Consumer<Conversation> started) {
    this.plan = plan;
    this.left = count;
    this.started = started;
  }

  static CompletableFuture<Void> start(Plan plan, long count, Consumer<Conversation> started) {
    plan.checkInputs();
    var starter = new Starter(plan, count, started);
    plan.engine.enter(1);
    plan.engine.scheduler.submit(starter);
    return starter.finished;
  }

  @Override
  protected Scheduler scheduler() {
    return plan.engine.scheduler;
  }

  @Override
  protected Then turn() {
    try {
      for (int agents = 0; left > 0 && agents < AGENTS_PER_TURN; agents += plan.cast.size()) {
        left--;
        ConversationCell cell = plan.create(Map.of());
        try {
          started.accept(cell);
        } finally {
          scheduler().submit(cell);
        }
      }
      if (left > 0) {
        return Then.AGAIN;
      }
      finished.complete(null);
    } catch (Throwable e) {
      finished.completeExceptionally(e);
    }
    plan.engine.leave(1);
    return Then.SUSPEND;
  }

  @Override
  public void shutDown() {
    // It never rests, and its next start is refused.
  }
}

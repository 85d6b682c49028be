package parley.runtime.cell;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedTransferQueue;
import org.jspecify.annotations.Nullable;

/**
 * Runs cells in turn on a few threads. A cell that another wakes runs next on the same thread,
 * which saves waking a second core for every message; but only so many times in a row while others
 * wait, so that no pair of cells starves the rest.
 */
public final class Scheduler {
  private static final int STREAK = 256;

  private final LinkedTransferQueue<Cell> queue = new LinkedTransferQueue<>();
  private final List<Worker> workers = new ArrayList<>();
  private volatile boolean stopped;

  public Scheduler(int threads) {
    for (int i = 1; i <= threads; i++) {
      workers.add(new Worker(this, "parley-" + i));
    }
    workers.forEach(Thread::start);
  }

  /** Gives a turn to a cell that is new, or was resting or suspended. */
  public void submit(Cell cell) {
    if (Thread.currentThread() instanceof Worker worker
        && worker.scheduler == this
        && worker.next == null) {
      worker.next = cell;
    } else {
      queue.add(cell);
    }
  }

  /** Refuses to let a thread that runs cells wait for one, which might need that very thread. */
  public static void checkMayBlock(String call) {
    if (Thread.currentThread() instanceof Worker) {
      throw new IllegalStateException(
          call + " would block a thread that runs conversations and residents");
    }
  }

  /** Lets the threads end. */
  public void stop() {
    stopped = true;
    workers.forEach(Thread::interrupt);
  }

  private static final class Worker extends Thread {
    final Scheduler scheduler;
    @Nullable Cell next;

    Worker(Scheduler scheduler, String name) {
      super(name);
      this.scheduler = scheduler;
      setDaemon(true);
    }

    @Override
    public void run() {
      while (!scheduler.stopped) {
        try {
          follow(scheduler.queue.take());
        } catch (InterruptedException e) {
          // The loop finds out whether it is time to stop.
        }
      }
    }

    private void follow(Cell first) {
      Cell cell = first;
      for (int streak = 1; ; streak++) {
        boolean again = cell.run();
        if (isInterrupted() && !scheduler.stopped) {
          // What a user's callback has left set is not meant for the next one.
          Thread.interrupted();
        }
        if (next != null) {
          if (again) {
            scheduler.queue.add(cell);
          }
          cell = next;
          next = null;
        } else if (!again) {
          return;
        }
        if ((again || streak % STREAK == 0) && !scheduler.queue.isEmpty()) {
          scheduler.queue.add(cell);
          return;
        }
      }
    }
  }
}

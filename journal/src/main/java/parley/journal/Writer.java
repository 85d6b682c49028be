package parley.journal;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedTransferQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that writes. Whatever has come while it was syncing goes into its next
 * transaction, so the groups grow with the load, and a commit that is alone never waits.
 */
final class Writer {
  /**
   * How long it goes on trying before it gives a group up; or, if it is patient, says that that is
   * overdue.
   */
  static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final int GROUP = 4096;
  private static final long GROUP_BYTES = 16 << 20;

  /** Runs each transaction. Tests put crashes around it. */
  interface Gate {
    void transaction(Runnable commit);
  }

  private sealed interface Job {}

  private record Cell(Commit commit, Consumer<Commit.Fate> then) implements Job {}

  private static final class Other<T> implements Job {
    final Database.Work<T> work;
    final CompletableFuture<T> future = new CompletableFuture<>();
    @Nullable T result;

    Other(Database.Work<T> work) {
      this.work = work;
    }

    void run(Connection connection) throws SQLException {
      result = work.with(connection);
    }

    void complete() {
      future.complete(Objects.requireNonNull(result));
    }
  }

  private final Database database;
  private final Consumer<String> notices;
  private final Gate gate;
  private final BlockingQueue<Job> queue = new LinkedTransferQueue<>();
  private final Thread thread =
      Thread.ofPlatform().name("parley-journal").daemon().unstarted(this::work);
  private volatile @Nullable JournalException trouble;
  private volatile boolean stopped;

  /** It never gives the commits of cells up, as they may hold answers that were dear to get. */
  volatile boolean patient;

  Writer(Database database, Consumer<String> notices, Gate gate) {
    this.database = database;
    this.notices = notices;
    this.gate = gate;
    thread.start();
  }

  /** Why the latest transaction has failed, if it has. */
  @Nullable JournalException trouble() {
    return trouble;
  }

  /** The action runs on the writer's thread, and must be quick. */
  void submit(Commit commit, Consumer<Commit.Fate> then) {
    add(new Cell(commit, then));
  }

  /** Does some work in the next transaction. It is done again if that seems to fail. */
  <T> CompletableFuture<T> submit(Database.Work<T> work) {
    var job = new Other<>(work);
    add(job);
    return job.future;
  }

  private void add(Job job) {
    queue.add(job);
    if (stopped && queue.remove(job)) {
      giveUp(List.of(job));
    }
  }

  private void work() {
    var group = new ArrayList<Job>();
    try {
      while (!stopped) {
        group.add(queue.take());
        for (long bytes = 0;
            group.size() < GROUP && bytes < GROUP_BYTES && queue.poll() instanceof Job job; ) {
          group.add(job);
          bytes += job instanceof Cell cell ? cell.commit.bytes : 0;
        }
        write(group);
        group.clear();
      }
    } catch (InterruptedException closing) {
      // What is left is given up below.
    } finally {
      stopped = true;
      queue.drainTo(group);
      giveUp(group);
    }
  }

  private void write(List<Job> group) throws InterruptedException {
    long start = System.nanoTime();
    for (int attempt = 0; ; attempt++) {
      try {
        transact(group, attempt > 0);
        trouble = null;
        for (Job job : group) {
          switch (job) {
            case Cell it ->
                it.then.accept(it.commit.passed ? Commit.Fate.COMMITTED : Commit.Fate.FENCED);
            case Other<?> it -> it.complete();
          }
        }
        return;
      } catch (JournalException e) {
        if (trouble == null) {
          notices.accept(e.getMessage() + "; trying again");
        }
        trouble = e;
      }
      boolean overdue = System.nanoTime() - start > PATIENCE.toNanos();
      if (stopped || (overdue && !patient)) {
        giveUp(group);
        return;
      } else if (overdue) {
        queue.drainTo(group);
        giveUp(group.stream().filter(Other.class::isInstance).toList());
        group.removeIf(Other.class::isInstance);
        group.forEach(job -> ((Cell) job).then.accept(Commit.Fate.OVERDUE));
        // An empty transaction would succeed, and show nothing.
        if (group.isEmpty()) {
          return;
        }
        start = System.nanoTime();
      }
      Thread.sleep(Math.min(500, 10L << Math.min(attempt, 6)));
    }
  }

  private void transact(List<Job> group, boolean again) {
    List<Commit> commits =
        group.stream().filter(Cell.class::isInstance).map(it -> ((Cell) it).commit).toList();
    gate.transaction(() ->
        database.transaction(connection -> {
          Group.write(connection, commits);
          if (again) {
            // One that is there already is fenced by itself.
            Group.recognise(connection, commits);
          }
          for (Job job : group) {
            if (job instanceof Other<?> other) {
              other.run(connection);
            }
          }
          return true;
        }));
  }

  private void giveUp(List<Job> jobs) {
    for (Job job : jobs) {
      switch (job) {
        case Cell it -> it.then.accept(Commit.Fate.UNKNOWN);
        case Other<?> it -> it.future.completeExceptionally(failure());
      }
    }
  }

  /** What to tell those whose work it has given up. */
  JournalException failure() {
    return trouble instanceof JournalException e
        ? e
        : new JournalException("the journal " + database.place + " is closed");
  }

  void stop() {
    stopped = true;
    thread.interrupt();
    try {
      thread.join(PATIENCE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

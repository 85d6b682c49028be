package parley.journal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** Finds the cells that are not in memory and have something to do. */
@SuppressWarnings("FutureReturnValueIgnored") // What fails is found again.
final class Sweeper {
  private static final Duration PERIOD = Duration.ofMillis(200);
  private static final int BATCH = 1000;

  private final Home home;
  private final Database database;
  private final Thread thread =
      Thread.ofPlatform().name("parley-sweeper").daemon().unstarted(this::work);

  /**
   * The key up to which the cells that were running at the start have been taken up, or -1 for all.
   */
  private long recovered;

  private boolean failed;

  Sweeper(Home home) {
    this.home = home;
    this.database = home.rows.database;
  }

  void start() {
    home.sweeping = true;
    home.writer.patient = true;
    thread.start();
  }

  void stop() {
    thread.interrupt();
  }

  private void work() {
    try {
      while (!home.draining) {
        if (!sweepSafely()) {
          Thread.sleep(PERIOD);
        }
      }
    } catch (InterruptedException closing) {
      // The next process finds the same.
    }
  }

  private boolean sweepSafely() throws InterruptedException {
    try {
      if (failed || home.writer.trouble() != null) {
        // Nothing else may be writing, and only a write shows whether there is trouble.
        home.writer
            .submit(
                connection -> Database.update(connection, "update sessions set latest = latest"))
            .get();
      }
      failed = false;
      return home.inMemory() < home.capacity / 2 && sweep();
    } catch (JournalException | ExecutionException unreachable) {
      failed = true;
      return false;
    }
  }

  /** Says whether there is more to do at once. */
  private boolean sweep() {
    long now = home.now();
    var woken = new ArrayList<CompletableFuture<?>>();
    for (String id : home.lost.stream().limit(BATCH).toList()) {
      home.lost.remove(id);
      woken.add(home.wake(id));
    }
    List<String> due =
        database.query(
            "select id from cells where due <= ? order by due limit ?",
            it -> it.getString(1),
            now,
            BATCH);
    due.stream().filter(id -> !home.isInMemory(id)).forEach(id -> woken.add(home.wake(id)));
    for (String name : home.residents.keySet()) {
      String id = Home.RESIDENT + name;
      if (!database
          .query("select 1 from mail where receiver = ? limit 1", _ -> true, id)
          .isEmpty()) {
        home.wake(id);
      }
    }
    database
        .query(
            "select id, conversation from questions where once = 1 and held = 0 and leased_until between 1 and ? limit ?",
            it -> Map.entry(it.getString(1), it.getString(2)),
            now,
            BATCH)
        .forEach(it -> home.send(it.getValue(), Requests.doubt(it.getKey())));
    if (recovered >= 0) {
      List<Map.Entry<Long, String>> running =
          database.query(
              "select pk, id from cells where status = 'running' and pk > ? order by pk limit ?",
              it -> Map.entry(it.getLong(1), it.getString(2)),
              recovered,
              BATCH);
      running.forEach(it -> woken.add(home.wake(it.getValue())));
      recovered = running.size() < BATCH ? -1 : running.getLast().getKey();
    }
    CompletableFuture.allOf(woken.toArray(CompletableFuture<?>[]::new))
        .exceptionally(_ -> null)
        .completeOnTimeout(null, 1, TimeUnit.SECONDS)
        .join();
    return woken.size() >= BATCH / 2;
  }
}

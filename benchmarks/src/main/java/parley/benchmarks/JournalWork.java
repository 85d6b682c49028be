package parley.benchmarks;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import parley.journal.Journal;
import parley.journal.Standing;
import parley.runtime.Parley;

/** Steps a second through the Java API. The time includes starting the conversations. */
public final class JournalWork {
  private JournalWork() {}

  /** Takes how many conversations run at once, and the steps of each. */
  public static void main(String[] args) {
    int width = Integer.parseInt(args[0]);
    int steps = Integer.parseInt(args[1]);
    Sampling.report(() -> {
      try (var scratch = new Scratch();
          var parley = new Parley();
          var journal =
              Steps.open(
                  parley,
                  scratch.folder.resolve("journal.db"),
                  Steps.CHAIN,
                  Steps.COUNTER,
                  steps)) {
        journal.resumeAll();
        return Sampling.rate((long) width * steps, () -> run(journal, width, steps));
      }
    });
  }

  private static void run(Journal journal, int width, int steps) throws Exception {
    for (var end : Stream.generate(() -> start(journal, steps)).limit(width).toList()) {
      Steps.requireDone(end.get(120, TimeUnit.SECONDS), steps);
    }
  }

  private static CompletableFuture<Standing> start(Journal journal, int steps) {
    return journal
        .start(Steps.NAME, null, Map.of("steps", steps), "")
        .thenCompose(started -> journal.outcome(started.standing().id()));
  }
}

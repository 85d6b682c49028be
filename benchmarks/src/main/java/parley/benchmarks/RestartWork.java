package parley.benchmarks;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import parley.journal.Archive;
import parley.journal.Inbox;
import parley.journal.Journal;
import parley.journal.Phase;
import parley.journal.Roles;
import parley.runtime.Parley;

/**
 * Milliseconds from launching a server in a heap of 256 MB, on a journal of conversations that wait
 * for people, until it has acknowledged the answer that ends one of them.
 */
public final class RestartWork {
  private static final int LAUNCHES = 5;
  private static final int IN_FLIGHT = 10_000;

  private RestartWork() {}

  /** Takes how many wait, at the least, at each launch. */
  public static void main(String[] args) {
    Sampling.report(() -> {
      try (var scratch = new Scratch()) {
        var served = new Served(scratch, Steps.SINGLE);
        Queue<String> questions = fill(served.journal, Integer.parseInt(args[0]) + LAUNCHES);
        return Sampling.median(
            0,
            LAUNCHES,
            () -> {
              double seconds = Sampling.seconds(() -> wake(served, questions.remove()));
              scratch.stopServers();
              return 1000 * seconds;
            });
      }
    });
  }

  private static void wake(Served served, String question) throws Exception {
    try (HttpLine line = served.connect(served.launch("-Xmx256m"))) {
      Served.requireDone(Served.answer(line, question, 1), 1);
    }
  }

  /** Gives a question for each launch, from all over the journal. */
  private static Queue<String> fill(Path file, int conversations) throws Exception {
    try (var parley = new Parley();
        Journal journal = Steps.open(parley, file, Steps.SINGLE, Inbox.PEOPLE, 1)) {
      var starts = new ArrayDeque<CompletableFuture<Journal.Started>>();
      for (int i = 0; i < conversations || !starts.isEmpty(); ) {
        if (i < conversations && starts.size() < IN_FLIGHT) {
          starts.add(journal.start(Steps.NAME, id(i++), Map.of(), ""));
        } else {
          starts.remove().get(120, TimeUnit.SECONDS);
        }
      }
      Archive archive = journal.archive();
      Map<Phase, Long> counts = archive.counts();
      Scratch.require(counts.equals(Map.of(Phase.WAITING, (long) conversations)), counts);
      var questions = new ArrayDeque<String>();
      for (int i = 0; i < LAUNCHES; i++) {
        String id = id(i * (conversations / LAUNCHES));
        questions.add(archive.questions(Inbox.PEOPLE, Roles.ALL, id, 0, 1).getFirst().id());
      }
      return questions;
    }
  }

  private static String id(int number) {
    return "waiting-" + number;
  }
}

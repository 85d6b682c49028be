package parley.benchmarks;

import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import parley.journal.Journal;
import parley.journal.Standing;
import parley.runtime.Mind;
import parley.runtime.Parley;

/**
 * Milliseconds from opening a journal in a fresh JVM until the next answer of a long conversation
 * is committed. Its record is made step by step, in memory where there is a file system for that,
 * and each JVM gets a copy on the disk.
 */
public final class ResumeWork {
  private static final String ID = "long";
  private static final Path MEMORY = Path.of("/dev/shm");

  private ResumeWork() {}

  /** Takes the number of events; and in a fresh JVM, the journal. */
  public static void main(String[] args) {
    int events = Integer.parseInt(args[0]);
    Sampling.report(() -> args.length > 1 ? resume(Path.of(args[1]), events) : measure(events));
  }

  private static double measure(int events) throws Exception {
    try (var scratch = Files.isWritable(MEMORY) ? new Scratch(MEMORY) : new Scratch()) {
      Path original = scratch.folder.resolve("journal.db");
      record(original, events);
      return Sampling.median(0, 5, () -> resumeCopy(original, events));
    }
  }

  /** The start is an event too, so this stops while the last question is with its mind. */
  private static void record(Path file, int events) throws Exception {
    var reached = new CompletableFuture<Boolean>();
    Mind mind =
        (question, reply) -> {
          long count = question.args().getFirst().asLong() + 1;
          if (count < events) {
            reply.answer(count);
          } else {
            reached.complete(true);
          }
        };
    try (var parley = new Parley()) {
      Journal journal = Steps.open(parley, file, Steps.CHAIN, mind, events);
      try {
        journal.start(Steps.NAME, ID, Map.of("steps", events), "").join();
        reached.get(30, TimeUnit.MINUTES);
        Standing standing = journal.archive().get(ID);
        Scratch.require(standing.events() == events, standing);
      } finally {
        journal.close(Duration.ZERO);
      }
    }
    Scratch.require(!Files.exists(Path.of(file + "-wal")), "the record is not all in one file");
  }

  private static double resumeCopy(Path original, int events) throws Exception {
    try (var scratch = new Scratch()) {
      Path copy = Files.copy(original, scratch.folder.resolve("journal.db"));
      // Else the journal's first sync of this file would pay for the copying.
      try (var channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      var job = Table.job(ResumeWork.class, Integer.toString(events), copy.toString());
      Process fresh = scratch.start(new ProcessBuilder(Table.java(Table.OPTIONS, job)));
      String millis = fresh.inputReader().readLine();
      Scratch.require(fresh.waitFor() == 0, job);
      return Double.parseDouble(millis);
    }
  }

  private static double resume(Path file, int events) throws Exception {
    try (var parley = new Parley()) {
      long start = System.nanoTime();
      try (Journal journal = Steps.open(parley, file, Steps.CHAIN, Steps.COUNTER, events)) {
        Standing end = journal.resume(ID).get(120, TimeUnit.SECONDS);
        double millis = (System.nanoTime() - start) / 1e6;
        Steps.requireDone(end, events);
        return millis;
      }
    }
  }
}

package parley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import parley.host.SourceFiles;
import parley.journal.Entry;
import parley.journal.Event;
import parley.journal.Journal;
import parley.journal.Standing;
import parley.kernel.BadInputException;
import parley.kernel.Debt;
import parley.kernel.Diagnostic;
import parley.kernel.LimitException;
import parley.kernel.Source;
import parley.kernel.Status;
import parley.runtime.Edition;
import parley.runtime.Outcome;
import parley.runtime.Setup;
import parley.runtime.Stewardship;

/** Starts the conversations of one command in a journal, or takes them up where they were left. */
final class DurableRun implements AutoCloseable {
  private static final long LAG_MILLIS = 20;

  /** How long an interrupted run waits for answers that it could ask for again. */
  private static final Duration HASTE = Duration.ofSeconds(1);

  private final Journal journal;
  private final String name;
  private final String id;
  private final boolean isNamed;
  private final long count;
  private final boolean retry;
  private final Console console;
  private final Tally tally = new Tally();
  private Duration grace = HASTE;
  private @Nullable Signals signals;
  private volatile @Nullable Throwable trouble;
  private volatile boolean interrupted;

  DurableRun(
      Journal journal,
      String name,
      String id,
      boolean isNamed,
      long count,
      boolean retry,
      Console console) {
    this.journal = journal;
    this.name = name;
    this.id = id;
    this.isNamed = isNamed;
    this.count = count;
    this.retry = retry;
    this.console = console;
  }

  private String id(long number) {
    return count == 1 ? id : id + "." + number;
  }

  /** What its first conversation began with, or null if that has not begun. */
  @Nullable Edition pinned() {
    if (!(journal.archive().find(id(1)) instanceof Standing first)) {
      return null;
    } else if (!first.protocol().equals(name)) {
      throw new BadInputException(
          null,
          "the conversation " + id(1) + " is one of " + first.protocol() + ", not of " + name,
          "give another --id");
    } else if (first.phase().isFinal() && count == 1) {
      console.say(
          "note: " + id + " has ended in this journal, and is not run again; --id starts another");
    }
    return journal.archive().edition(id(1));
  }

  /** Runs them until each has ended or is parked, and shows the messages that are new. */
  Tally perform(Setup setup, @Nullable Transcript transcript) throws InterruptedException {
    journal.host(name, setup);
    if (transcript != null) {
      journal.listen(
          (standing, entries) -> entries.forEach(entry -> show(entry, standing, transcript)));
    }
    int width = (int) Math.min(journal.capacity() / 2, 10_000);
    var room = new Semaphore(width);
    var steward = new Stewardship(setup);
    grace = steward.hasOnce() ? Journal.GRACE : HASTE;
    if (isNamed && journal.archive().find(id(1)) != null) {
      requireSameInputs(steward);
    }
    signals = new Signals(() -> interrupted = true, grace.plusSeconds(2));
    for (long number = 1; number <= count; number++) {
      await(room, 1);
      launch(number, room);
    }
    await(room, width);
    return tally;
  }

  private void requireSameInputs(Stewardship steward) {
    var start = (Event.Start) journal.archive().entries(id(1), 0).getFirst().event();
    if (steward.otherInput(start.inputs()) instanceof String input) {
      throw new BadInputException(
          null,
          "the conversation " + id(1) + " began with another value of " + input,
          "give another --id");
    }
  }

  /** Refuses to take a conversation of one file for that of another of the same name. */
  void requireSameFile(Source began, Path file) {
    if (!isNamed
        && !Institution.key(Path.of(began.name())).equals(Institution.key(file))
        && Files.isRegularFile(file)
        && !SourceFiles.read(file).text().equals(began.text())) {
      throw new BadInputException(
          null,
          "the conversation "
              + id(1)
              + " is one of "
              + began.name()
              + ", and "
              + file
              + " differs from that",
          "--id " + id + " resumes it, and another --id starts another");
    }
  }

  private void await(Semaphore room, int permits) throws InterruptedException {
    while (!room.tryAcquire(permits, LAG_MILLIS, TimeUnit.MILLISECONDS)
        && !interrupted
        && trouble == null
        && console.trouble() == null) {
      console.flush();
    }
    if (trouble instanceof RuntimeException e) {
      throw e;
    } else if (interrupted || console.trouble() != null) {
      console.say("note: the run is stopping; the same command resumes it");
      throw new LimitException("the run has been stopped");
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Both ways of completing are taken.
  private void launch(long number, Semaphore room) {
    String own = id(number);
    CompletableFuture<Standing> rest =
        journal.archive().find(own) == null
            ? journal.start(name, own, Map.of(), "").thenCompose(_ -> journal.outcome(own))
            : retry
                ? journal.retry(own, "").thenCompose(_ -> journal.outcome(own))
                : journal.resume(own);
    rest.whenComplete((standing, thrown) -> {
      if (thrown != null) {
        trouble = thrown instanceof CompletionException ? thrown.getCause() : thrown;
      } else {
        tally.add(number, hinted(Objects.requireNonNull(standing.outcome())));
      }
      room.release();
    });
  }

  private static Outcome hinted(Outcome it) {
    List<Diagnostic> diagnostics =
        it.diagnostics().stream()
            .map(why ->
                why.hint(
                    it.status() == Status.ERROR && why.message().contains("declared `once`")
                        ? "find out what was done; then answer it with --mind DECISION=human, or ask it again with --retry"
                        : null))
            .toList();
    return new Outcome(it.status(), it.messages(), it.results(), it.unread(), diagnostics);
  }

  private void show(Entry entry, Standing standing, Transcript transcript) {
    transcript.show(
        entry, count == 1 ? 0 : Long.parseLong(standing.id().substring(id.length() + 1)));
  }

  List<Debt> ledger() {
    return Objects.requireNonNull(journal.archive().view(id)).ledger();
  }

  @Override
  public void close() {
    journal.close(grace);
    if (signals != null) {
      signals.close();
    }
  }
}

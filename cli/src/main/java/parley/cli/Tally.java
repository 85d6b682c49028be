package parley.cli;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Debt;
import parley.kernel.Diagnostic;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.runtime.Outcome;

/**
 * Adds the outcomes of many conversations up to one. The gravest, and of those the first, speaks.
 */
final class Tally {
  private static final List<Status> GRAVITY =
      List.of(Status.DONE, Status.CANCELLED, Status.STUCK, Status.FAILED, Status.ERROR);

  private final long[] byStatus = new long[Status.values().length];
  private long counted;
  private long awaited = Long.MAX_VALUE;
  private long messages;
  private long unread;
  private @Nullable Map<String, Term> agreed;
  private @Nullable Outcome gravest;
  private long gravestNumber;

  @SuppressWarnings("EnumOrdinal") // This runs a million times a second.
  synchronized void add(long number, Outcome outcome) {
    byStatus[outcome.status().ordinal()]++;
    messages += outcome.messages();
    unread += outcome.unread();
    agreed = agreed == null || agreed.equals(outcome.results()) ? outcome.results() : Map.of();
    consider(number, outcome);
    if (++counted == awaited) {
      notifyAll();
    }
  }

  /** A conversation could not even start. */
  synchronized void refused(long number, @Nullable Throwable cause) {
    Status status = cause instanceof IllegalStateException ? Status.CANCELLED : Status.ERROR;
    var why =
        new Diagnostic(
            status.toString(),
            null,
            "it cannot start: " + (cause == null ? "" : cause.getMessage()));
    consider(number, new Outcome(status, 0, Map.of(), 0, List.of(why)));
  }

  private void consider(long number, Outcome outcome) {
    int graver = gravest == null ? 1 : gravity(outcome) - gravity(gravest);
    if (graver > 0 || (graver == 0 && number < gravestNumber)) {
      gravest = outcome;
      gravestNumber = number;
    }
  }

  private static int gravity(Outcome outcome) {
    return 2 * GRAVITY.indexOf(outcome.status()) + (outcome.diagnostics().isEmpty() ? 0 : 1);
  }

  synchronized boolean hasCounted(long conversations) {
    return counted >= conversations;
  }

  /** Waits for so many outcomes, but for no longer than a while. */
  @SuppressWarnings("WaitNotInLoop") // The caller loops, and has work to do between waits.
  synchronized void await(long conversations, Duration longest) throws InterruptedException {
    awaited = conversations;
    if (counted < conversations) {
      wait(longest.toMillis());
    }
  }

  /** The sum. It has results only if every conversation had the same. */
  synchronized Outcome total() {
    Outcome example = Objects.requireNonNull(gravest);
    return new Outcome(
        example.status(),
        messages,
        agreed == null ? Map.of() : agreed,
        unread,
        example.diagnostics());
  }

  /** Prints why the gravest ended as it did, a ledger and the last line. Gives the exit status. */
  int report(
      long count, List<Debt> ledger, Settings settings, Transcript transcript, Console console) {
    Outcome total = total();
    if (console.trouble() == null) {
      if (!total.diagnostics().isEmpty()) {
        console.say(
            (count > 1 ? "in conversation " + example() + ":\n" : "")
                + Diagnostic.show(total.diagnostics()));
      }
      var printer = new LedgerPrinter(console, settings.random != null);
      ledger.forEach(settings.json ? printer::json : printer::text);
      transcript.end(total, count > 1 ? counts() : Map.of());
    }
    return console.finish(ExitStatus.of(total.status()));
  }

  /** The number of the conversation whose status and diagnostics the total has. */
  synchronized long example() {
    return gravestNumber;
  }

  @SuppressWarnings("EnumOrdinal")
  synchronized Map<Status, Long> counts() {
    var counts = new EnumMap<Status, Long>(Status.class);
    for (Status status : Status.values()) {
      if (byStatus[status.ordinal()] > 0) {
        counts.put(status, byStatus[status.ordinal()]);
      }
    }
    return counts;
  }
}

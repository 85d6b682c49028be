package parley.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import parley.kernel.Diagnostic;
import parley.kernel.Message;
import parley.runtime.Conversation;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Setup;

/** Runs the conversations of one command, shows them as they go, and reports how they ended. */
final class Run {
  /** How long a line may sit in the buffer. */
  private static final Duration LAG = Duration.ofMillis(20);

  private final Parley parley;
  private final Setup setup;
  private final long count;
  private final Console console;
  private final Transcript transcript;
  private final Tally tally = new Tally();
  private final CountDownLatch reported = new CountDownLatch(1);

  /** The numbers of the running conversations, where lines must show them. */
  private final Map<String, Long> numbers = new ConcurrentHashMap<>();

  private final boolean numbered;
  private long started;

  Run(Parley parley, Institution institution, Settings settings, long count, Console console) {
    this.parley = parley;
    this.setup = institution.root;
    this.count = count;
    this.console = console;
    this.transcript = settings.json ? new JsonTranscript(console) : new TextTranscript(console);
    this.numbered = count > 1 && !settings.quiet;
    if (!settings.quiet) {
      institution.scenes().forEach(scene -> scene.watch(message -> show(message, scene)));
    }
  }

  private void show(Message message, Setup scene) {
    // The id of a child scene is that of a question: its first conversation's id, a dash and more.
    String id = message.conversation();
    int dash = id.indexOf('-');
    long number = numbered ? numbers.getOrDefault(dash < 0 ? id : id.substring(0, dash), 0L) : 0;
    transcript.message(message, number, dash < 0 ? null : scene.protocol().name());
  }

  int perform() throws InterruptedException {
    var onSignal = new Thread(this::interrupt, "parley-signal");
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      awaitAll();
      return report();
    } finally {
      reported.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(onSignal);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running, and now lets the process end.
      }
    }
  }

  /** On Ctrl-C or SIGTERM: cancels, and holds the process until the last line is out. */
  private void interrupt() {
    // Closing waits for a watcher, which a reader that has stopped reading blocks for ever.
    Thread.ofPlatform().daemon().start(parley::close);
    try {
      reported.await(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void awaitAll() throws InterruptedException {
    var starting = setup.startMany(count, this::started);
    while (!starting.isDone() || !tally.hasCounted(started)) {
      tally.await(starting.isDone() ? started : count, LAG);
      console.flush();
      if (console.trouble() != null || starting.isCompletedExceptionally()) {
        parley.close();
      }
    }
    try {
      starting.get();
    } catch (ExecutionException refused) {
      tally.refused(started + 1, refused.getCause());
    }
  }

  private void started(Conversation conversation) {
    long number = ++started;
    if (numbered) {
      numbers.put(conversation.id(), number);
      conversation.onEnd(_ -> numbers.remove(conversation.id()));
    }
    conversation.onEnd(outcome -> tally.add(number, outcome));
  }

  private int report() {
    Outcome total = tally.total();
    if (console.trouble() == null) {
      if (!total.diagnostics().isEmpty()) {
        console.say(
            (count > 1 ? "in conversation " + tally.example() + ":\n" : "")
                + Diagnostic.show(total.diagnostics()));
      }
      transcript.end(total, count > 1 ? tally.counts() : Map.of());
      console.flush();
    }
    if (console.trouble() instanceof IOException e) {
      // A reader such as `head` that has seen enough wants no complaint.
      if (!"Broken pipe".equals(e.getMessage())) {
        console.say("error: cannot write to standard output: " + e.getMessage());
      }
      return ExitStatus.INCOMPLETE;
    }
    return ExitStatus.of(total.status());
  }
}

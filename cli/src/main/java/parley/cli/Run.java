package parley.cli;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import parley.kernel.Debt;
import parley.kernel.Message;
import parley.runtime.Conversation;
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

  /** The numbers of the running conversations, where lines must show them. */
  private final Map<String, Long> numbers = new ConcurrentHashMap<>();

  private final boolean numbered;
  private final Settings settings;
  private long started;
  private volatile @Nullable Conversation latest;

  Run(
      Parley parley,
      Setup setup,
      Collection<Setup> scenes,
      Settings settings,
      long count,
      Console console) {
    this.parley = parley;
    this.settings = settings;
    this.setup = setup;
    this.count = count;
    this.console = console;
    this.transcript = Transcript.of(console, settings.json, false);
    this.numbered = count > 1 && !settings.quiet;
    if (!settings.quiet) {
      scenes.forEach(scene -> scene.watch(message -> show(message, scene)));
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
    try (var _ = new Signals(parley::close, Duration.ofSeconds(2))) {
      awaitAll();
      return report();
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
    if (settings.ledger) {
      latest = conversation;
    }
    if (numbered) {
      numbers.put(conversation.id(), number);
      conversation.onEnd(_ -> numbers.remove(conversation.id()));
    }
    conversation.onEnd(outcome -> tally.add(number, outcome));
  }

  private int report() {
    List<Debt> ledger = latest instanceof Conversation only ? only.ledger().join() : List.of();
    return tally.report(count, ledger, settings, transcript, console);
  }
}

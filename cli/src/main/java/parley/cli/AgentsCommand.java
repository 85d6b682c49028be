package parley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.Society;
import parley.host.Languages;
import parley.host.Recipes;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.Name;
import parley.kernel.Source;
import parley.runtime.Conversation;
import parley.runtime.Edition;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.runtime.ThrottledLog;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley agents}: runs AgentSpeak agents, each named after its file. */
final class AgentsCommand implements Callable<Integer>, Society.Listener {
  private static final long LAG_MILLIS = 20;

  private final Console console;
  private final Consumer<String> warnings;
  private final Usage usage =
      new Usage(
          this,
          "agents",
          "Run AgentSpeak agents, each named after its file, until none can move or one stops them.",
          "Exit status: 0 done, 1 an intention waits for ever, 2 bad input, 3 a limit.",
          "",
          "Example:",
          "  parley agents examples/agents/buyer.asl examples/agents/seller.asl");
  private final PositionalParamSpec files = usage.parameters("FILE", "An .asl file, or NAME=FILE.");
  private final OptionSpec random =
      usage.single("--random", "SEED", "Make random numbers repeatable, and simulate time.");
  private final OptionSpec budget =
      usage.repeated(
          "--budget",
          "KIND=N",
          "Limit messages (none), time (none; such as 30s) or steps in a row with no message (500,000,000).");

  private final JournalOptions journal = new JournalOptions(usage);

  AgentsCommand(Console console) {
    this.console = console;
    this.warnings = new ThrottledLog(console::say, "");
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws InterruptedException {
    Long seed =
        Setting.given(random) instanceof Setting given
            ? given.whole(Long.MIN_VALUE, Long.MAX_VALUE)
            : null;
    var settings = new Settings();
    settings.budget.add(Setting.typed("messages", Long.toString(Long.MAX_VALUE)));
    settings.budget.addAll(Setting.pairs(budget));
    try (var parley = new Parley(1, console::say)) {
      Outcome outcome =
          journal.isOn()
              ? runDurably(parley, settings, seed)
              : run(parley, setUp(parley, null, settings, seed));
      if (!outcome.diagnostics().isEmpty() && console.trouble() == null) {
        console.say(Diagnostic.show(outcome.diagnostics()));
      }
      return console.finish(ExitStatus.of(outcome.status()));
    }
  }

  private Setup setUp(
      Parley parley, @Nullable Edition pinned, Settings settings, @Nullable Long seed) {
    Society society =
        pinned != null && pinned.protocol() instanceof Society stored
            ? (Society) Recipes.protocol(Recipes.of(stored), this)
            : new Society(
                sources(),
                Languages::included,
                this,
                seed != null ? seed : ThreadLocalRandom.current().nextLong());
    Setup setup = parley.setUp(society).budget(settings.budget());
    return seed == null ? setup : setup.random(seed);
  }

  private Outcome runDurably(Parley parley, Settings settings, @Nullable Long seed)
      throws InterruptedException {
    List<String> identity =
        Stream.concat(files.originalStringValues().stream(), random.originalStringValues().stream())
            .toList();
    try (var run = journal.open(parley, "agents", identity, 1, console)) {
      return run.perform(setUp(parley, run.pinned(), settings, seed), null).total();
    }
  }

  private Outcome run(Parley parley, Setup setup) throws InterruptedException {
    try (var _ = new Signals(parley::close, Duration.ofSeconds(2))) {
      Conversation conversation = setup.start();
      var ended = new CountDownLatch(1);
      conversation.onEnd(_ -> ended.countDown());
      while (!ended.await(LAG_MILLIS, TimeUnit.MILLISECONDS)) {
        console.flush();
        if (console.trouble() != null) {
          conversation.cancel();
        }
      }
      return conversation.await();
    }
  }

  private SequencedMap<String, Source> sources() {
    var sources = new LinkedHashMap<String, Source>();
    for (String given : files.originalStringValues()) {
      String[] parts = Files.exists(Path.of(given)) ? new String[] {given} : given.split("=", 2);
      Path file = Path.of(parts[parts.length - 1]);
      String name = parts.length == 2 ? Name.normal(parts[0]) : Languages.agentName(file);
      if (sources.put(name, SourceFiles.read(file)) != null) {
        throw new BadInputException(
            null, "two agents would be named " + name, "name one yourself, as in other=" + file);
      }
    }
    return sources;
  }

  @Override
  public void printed(String agent, String text) {
    console.line("[" + agent + "] " + text);
  }

  @Override
  public void warned(Diagnostic warning) {
    warnings.accept(warning.toString());
  }
}

package parley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import parley.checker.trace.Replay;
import parley.checker.trace.TraceFile;
import parley.host.Languages;
import parley.host.Library;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.kernel.steering.Explorable;
import parley.runtime.Edition;
import parley.runtime.Parley;
import parley.runtime.Setup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley run}: its options, laid over those of {@code parley.toml}. */
final class RunCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "run",
          "Run a scene or a commitment machine, and show the conversation as it goes.",
          "A parley.toml beside the scene can hold the same settings.",
          "Exit status: 0 done, 1 stuck or failed, 2 bad input, 3 error or parked.",
          "",
          "Examples:",
          "  parley run examples/clinic.map --mind doctor=human",
          "  parley run examples/contract-net.map --cast bidder=8 --random 1 --json");

  private final PositionalParamSpec file =
      usage.parameter("FILE", "A .map or .cm file, or a name from the library.");
  private final RunOptions options = new RunOptions(usage);
  private final OptionSpec trace =
      usage.single(
          "--trace",
          "FILE",
          "Play a run that parley check has saved, with its cast, inputs, answers, order and timers.");
  private final JournalOptions journal = new JournalOptions(usage);
  private final OptionSpec repeat = usage.single("--repeat", "N", "Run N conversations at once.");
  private final OptionSpec quiet = usage.flag("--quiet", "Print only the last line.");
  private final OptionSpec ledger =
      usage.flag("--ledger", "Print who owed what to whom, before the last line.");
  private final OptionSpec json =
      usage.flag("--json", "Print a line of JSON for each message, and for the end.");

  RunCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws InterruptedException {
    Path path = Path.of(file.<String>getValue());
    Source source = journal.isOn() ? null : Library.read(path);
    Settings settings = settings(path);
    if (source == null && (trace.getValue() != null || options.hasOutsiders())) {
      throw new BadInputException(null, "--journal cannot go with --trace or --outside", null);
    } else if (source != null && trace.getValue() instanceof String saved) {
      return replay(source, new TraceFile(SourceFiles.read(Path.of(saved))), settings);
    }
    long count = settings.repeat == null ? 1 : settings.repeat.whole(1, Long.MAX_VALUE);
    if (settings.ledger && count > 1) {
      throw new BadInputException(
          null, "a ledger is of one conversation, so --ledger cannot go with --repeat", null);
    }
    // On one thread, seeded conversations interleave their lines the same way every time.
    boolean ordered = settings.random != null && !settings.quiet;
    int threads = count == 1 || ordered ? 1 : Runtime.getRuntime().availableProcessors();
    if (options.hasOutsiders() && count > 1) {
      throw new BadInputException(
          null,
          "an outside agent plays in one conversation, so --outside cannot go with --repeat",
          null);
    }
    try (var abroad = options.abroad(console);
        var parley = new Parley(threads, console::say)) {
      if (source == null) {
        return runDurably(path, settings, count, new MindSpecs(parley, abroad, console, false));
      }
      var institution = new Institution(source, path, settings, parley, abroad, console);
      if (console.terminal && settings.random == null) {
        institution.askForInputs();
      }
      return new Run(parley, institution.root, institution.scenes(), settings, count, console)
          .perform();
    }
  }

  private int runDurably(Path path, Settings settings, long count, MindSpecs specs)
      throws InterruptedException {
    String name = SettingsFile.stem(path.toFile().getName());
    try (var run = journal.open(specs.parley, name, options.identity(), count, console)) {
      Edition pinned = run.pinned();
      Source source = pinned == null ? Library.read(path) : Pinned.source(pinned.protocol());
      if (pinned != null) {
        run.requireSameFile(source, path);
      }
      var institution = new Institution(source, path, settings, specs, Pinned.files(pinned));
      if (pinned == null && console.terminal && settings.random == null) {
        institution.askForInputs();
      }
      Transcript transcript = Transcript.of(console, settings.json, true);
      Tally tally = run.perform(institution.root, settings.quiet ? null : transcript);
      return tally.report(
          count, settings.ledger ? run.ledger() : List.of(), settings, transcript, console);
    }
  }

  private int replay(Source source, TraceFile saved, Settings settings)
      throws InterruptedException {
    Explorable scene = Languages.compile(source, saved.cast());
    var replay = new Replay(scene, saved.story(scene));
    try (var parley = new Parley(1, console::say)) {
      Setup setup = parley.setUp(replay).budget(settings.budget());
      return new Run(parley, setup, List.of(setup), settings, 1, console).perform();
    }
  }

  private Settings settings(Path scene) {
    Settings settings = options.settings(scene);
    settings.repeat = Setting.given(repeat) instanceof Setting count ? count : settings.repeat;
    settings.quiet = quiet.getValue() instanceof Boolean on ? on : settings.quiet;
    settings.json = json.getValue() instanceof Boolean on ? on : settings.json;
    settings.ledger = Usage.isOn(ledger);
    return settings;
  }
}

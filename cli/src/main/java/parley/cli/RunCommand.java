package parley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import parley.checker.trace.Replay;
import parley.checker.trace.TraceFile;
import parley.host.Library;
import parley.host.SourceFiles;
import parley.kernel.Source;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.scenes.Scene;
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
          "Run a scene, and show the conversation as it goes.",
          "A parley.toml beside the scene can hold the same settings.",
          "Exit status: 0 done, 1 stuck or failed, 2 bad input, 3 error.",
          "",
          "Examples:",
          "  parley run examples/clinic.map --mind doctor=human",
          "  parley run examples/contract-net.map --cast bidder=8 --random 1 --json");

  private final PositionalParamSpec file =
      usage.parameter("FILE", "A .map file, or a name from the library.");
  private final OptionSpec minds =
      usage.repeated(
          "--mind",
          "WHO=SPEC",
          "Who decides for a role, an agent or one decision (doctor, Doc, doctor.findSlot)."
              + " SPEC is exec:COMMAND, java:CLASS, scene:FILE or human.");
  private final OptionSpec inputs =
      usage.repeated("--input", "NAME=VALUE", "Give an input its value.");
  private final OptionSpec random =
      usage.single(
          "--random", "SEED", "Give random values to what nobody supplies, and simulate time.");
  private final OptionSpec cast = usage.cast();
  private final OptionSpec trace =
      usage.single(
          "--trace",
          "FILE",
          "Play a run that parley check has saved, with its cast, inputs, answers, order and timers.");
  private final OptionSpec budget =
      usage.repeated(
          "--budget",
          "KIND=N",
          "Limit a conversation's messages (1,000,000), questions (10,000), time (none; such as"
              + " 30s) or steps in a row with no message or question (500,000,000).");
  private final OptionSpec repeat = usage.single("--repeat", "N", "Run N conversations at once.");
  private final OptionSpec quiet = usage.flag("--quiet", "Print only the last line.");
  private final OptionSpec json =
      usage.flag("--json", "Print a line of JSON for each message, and for the end.");
  private final OptionSpec classPath =
      usage.single(
          "--class-path",
          "PATH",
          "Where java:CLASS is looked for, besides CLASSPATH and the present folder.");

  RunCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws InterruptedException {
    Path path = Path.of(file.<String>getValue());
    Source source = Library.read(path);
    Settings settings = settings(path);
    if (trace.getValue() instanceof String saved) {
      return replay(source, new TraceFile(SourceFiles.read(Path.of(saved))), settings);
    }
    long count = settings.repeat == null ? 1 : settings.repeat.whole(1, Long.MAX_VALUE);
    // On one thread, seeded conversations interleave their lines the same way every time.
    boolean ordered = settings.random != null && !settings.quiet;
    int threads = count == 1 || ordered ? 1 : Runtime.getRuntime().availableProcessors();
    try (var parley = new Parley(threads, console::say)) {
      var institution = new Institution(source, path, settings, parley, console);
      if (console.terminal && settings.random == null) {
        institution.askForInputs();
      }
      return new Run(parley, institution.root, institution.scenes(), settings, count, console)
          .perform();
    }
  }

  private int replay(Source source, TraceFile saved, Settings settings)
      throws InterruptedException {
    Scene scene = Scene.compile(source, saved.cast());
    var replay = new Replay(scene, saved.story(scene));
    try (var parley = new Parley(1, console::say)) {
      Setup setup = parley.setUp(replay).budget(settings.budget());
      return new Run(parley, setup, List.of(setup), settings, 1, console).perform();
    }
  }

  private Settings settings(Path scene) {
    Settings settings = SettingsFile.beside(scene);
    settings.minds.add(Setting.pairs(minds));
    settings.inputs.addAll(Setting.pairs(inputs));
    settings.cast.addAll(Setting.pairs(cast));
    settings.budget.addAll(Setting.pairs(budget));
    settings.random = Setting.given(random) instanceof Setting seed ? seed : settings.random;
    settings.repeat = Setting.given(repeat) instanceof Setting count ? count : settings.repeat;
    settings.quiet = quiet.getValue() instanceof Boolean on ? on : settings.quiet;
    settings.json = json.getValue() instanceof Boolean on ? on : settings.json;
    if (System.getenv("CLASSPATH") instanceof String inherited) {
      settings.classPath.addFirst(Setting.typed("CLASSPATH", inherited));
    }
    if (Setting.given(classPath) instanceof Setting path) {
      settings.classPath.add(path);
    }
    return settings;
  }
}

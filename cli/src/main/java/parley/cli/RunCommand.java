package parley.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import parley.kernel.Source;
import parley.kernel.Text;
import parley.runtime.Parley;
import parley.runtime.SourceFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code parley run}: its options, laid over those of {@code parley.toml}. */
@Command(
    name = "run",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Run a scene, and show the conversation as it goes.",
    footer = {
      "",
      "A parley.toml beside the scene can hold the same settings.",
      "Exit status: 0 done, 1 stuck or failed, 2 bad input, 3 error.",
      "",
      "Examples:",
      "  parley run examples/clinic.map --mind doctor=human",
      "  parley run examples/contract-net.map --cast bidder=8 --random 1 --json"
    })
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The scene, a .map file.")
  Path file = Path.of("");

  @Option(
      names = "--mind",
      paramLabel = "WHO=SPEC",
      description =
          "Who decides for a role, an agent or one decision (doctor, Doc, doctor.findSlot)."
              + " SPEC is exec:COMMAND, java:CLASS, scene:FILE or human.")
  List<String> minds = new ArrayList<>();

  @Option(names = "--input", paramLabel = "NAME=VALUE", description = "Give an input its value.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--random",
      paramLabel = "SEED",
      description = "Give random values to what nobody supplies, and simulate time.")
  @Nullable String random;

  @Option(
      names = "--cast",
      paramLabel = "ROLE=N",
      description = "Replace a role's agents with N, named !ROLE1 to !ROLEN.")
  List<String> cast = new ArrayList<>();

  @Option(
      names = "--budget",
      paramLabel = "KIND=N",
      description =
          "Limit a conversation's messages (1,000,000), questions (10,000), time (none; such as"
              + " 30s) or steps in a row with no message or question (500,000,000).")
  List<String> budget = new ArrayList<>();

  @Option(names = "--repeat", paramLabel = "N", description = "Run N conversations at once.")
  @Nullable String repeat;

  @Option(names = "--quiet", description = "Print only the last line.")
  boolean quiet;

  @Option(names = "--json", description = "Print a line of JSON for each message, and for the end.")
  boolean json;

  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Where java:CLASS is looked for, besides CLASSPATH and the present folder.")
  @Nullable String classPath;

  private final Console console;

  RunCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    Source source = SourceFiles.read(file);
    Settings settings = settings();
    long count = settings.repeat == null ? 1 : settings.repeat.whole(1, Long.MAX_VALUE);
    // On one thread, seeded conversations interleave their lines the same way every time.
    boolean ordered = settings.random != null && !settings.quiet;
    int threads = count == 1 || ordered ? 1 : Runtime.getRuntime().availableProcessors();
    try (var parley = new Parley(threads, console::say)) {
      var institution = new Institution(source, file, settings, parley, console);
      if (console.terminal && settings.random == null) {
        institution.askForInputs();
      }
      return new Run(parley, institution, settings, count, console).perform();
    }
  }

  private Settings settings() {
    Settings settings = SettingsFile.beside(file);
    settings.minds.add(pairs("--mind", "WHO=SPEC", minds));
    settings.inputs.addAll(pairs("--input", "NAME=VALUE", inputs));
    settings.cast.addAll(pairs("--cast", "ROLE=N", cast));
    settings.budget.addAll(pairs("--budget", "KIND=N", budget));
    settings.random = random == null ? settings.random : flag("--random", random);
    settings.repeat = repeat == null ? settings.repeat : flag("--repeat", repeat);
    settings.quiet |= quiet;
    settings.json |= json;
    if (System.getenv("CLASSPATH") instanceof String inherited) {
      settings.classPath.addFirst(flag("CLASSPATH", inherited));
    }
    if (classPath != null) {
      settings.classPath.add(flag("--class-path", classPath));
    }
    return settings;
  }

  private static List<Setting> pairs(String option, String form, List<String> arguments) {
    return arguments.stream().map(argument -> Setting.parse(option, form, argument)).toList();
  }

  private static Setting flag(String name, String value) {
    return new Setting(name, new Text(value), Path.of(""), null, false);
  }
}

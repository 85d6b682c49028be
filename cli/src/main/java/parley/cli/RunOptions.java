package parley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** The options that set a run up, laid over those of {@code parley.toml}. */
final class RunOptions {
  final OptionSpec random;
  private final OptionSpec minds;
  final OptionSpec inputs;
  final OptionSpec cast;
  private final OptionSpec budget;
  private final OptionSpec classPath;
  private final OptionSpec outside;
  private final NetworkOptions network;

  RunOptions(Usage usage) {
    minds =
        usage.repeated(
            "--mind",
            "WHO=SPEC",
            "Who decides for a role, an agent or one decision (doctor, Doc, doctor.findSlot)."
                + " SPEC is exec:COMMAND, java:CLASS, scene:FILE, agent:NAME, FILE.asl or human.");
    inputs = usage.repeated("--input", "NAME=VALUE", "Give an input its value.");
    random =
        usage.single(
            "--random", "SEED", "Give random values to what nobody supplies, and simulate time.");
    cast = usage.cast();
    budget =
        usage.repeated(
            "--budget",
            "KIND=N",
            "Limit a conversation's messages (1,000,000), questions (10,000), time (none; such as"
                + " 30s) or steps in a row with no message or question (500,000,000).");
    classPath =
        usage.single(
            "--class-path",
            "PATH",
            "Where java:CLASS is looked for, besides CLASSPATH and the present folder.");
    outside =
        usage.repeated(
            "--outside",
            "WHO[=NAME]",
            "Let agents of the network send the messages of a role or an agent themselves.");
    network =
        new NetworkOptions(
            usage, "This run's name on the network; with --outside, that of the scene.");
  }

  /** Those that mean nothing unless the scene is run. */
  List<OptionSpec> forRunsOnly() {
    return Stream.concat(Stream.of(minds, budget, classPath, outside), network.all().stream())
        .toList();
  }

  /** What of the command line makes it another conversation. */
  List<String> identity() {
    return Stream.of(inputs, cast, random)
        .flatMap(option ->
            option.originalStringValues().stream().map(value -> option.longestName() + " " + value))
        .sorted()
        .toList();
  }

  boolean hasOutsiders() {
    return !outside.originalStringValues().isEmpty();
  }

  Abroad abroad(Console console) {
    return new Abroad(network, outside.originalStringValues(), console);
  }

  List<Setting> inputs() {
    return Setting.pairs(inputs);
  }

  Settings settings(Path scene) {
    Settings settings = SettingsFile.beside(scene);
    settings.minds.add(Setting.pairs(minds));
    settings.inputs.addAll(inputs());
    settings.cast.addAll(Setting.pairs(cast));
    settings.budget.addAll(Setting.pairs(budget));
    settings.random = Setting.given(random) instanceof Setting seed ? seed : settings.random;
    settings.inheritClassPath();
    if (Setting.given(classPath) instanceof Setting path) {
      settings.classPath.add(path);
    }
    return settings;
  }
}

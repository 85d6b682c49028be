package parley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import parley.checker.Checker;
import parley.checker.Report;
import parley.host.Languages;
import parley.host.Library;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.kernel.steering.Explorable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley check}: its options, and the files that it goes through. */
final class CheckCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "check",
          "Explore every run of a scene, and show one that hangs or fails if there is any.",
          "Exit status: 0 ok, 1 faulty, 2 bad input, 3 incomplete.",
          "",
          "Examples:",
          "  parley check examples/clinic.map",
          "  parley check two-phase-commit --cast store=30",
          "  parley check examples --all --json");
  private final PositionalParamSpec files =
      usage.parameters("FILE", "A .map file, a folder of them, or a name from the library.");
  private final OptionSpec all = usage.flag("--all", "Go on after a fault, and report every kind.");
  private final OptionSpec cast = usage.cast();
  private final OptionSpec inputs =
      usage.repeated("--input", "NAME=VALUE", "Fix an input. The others take every value.");
  private final OptionSpec unreduced = usage.flag("--no-reduce", "Turn the reductions off.");
  private final OptionSpec simulate =
      usage.single(
          "--simulate", "RUNS", "Play so many seeded runs in place of a search. It never says ok.");
  private final OptionSpec random =
      usage.single("--random", "SEED", "The seed of the simulation (1).");
  private final OptionSpec json = usage.flag("--json", "Print a line of JSON for each file.");

  private final Checking checking;

  CheckCommand(Console console) {
    this.console = console;
    this.checking = new Checking(usage, console);
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() {
    List<Path> paths =
        files.<List<String>>getValue().stream()
            .map(Path::of)
            .flatMap(CheckCommand::protocolsIn)
            .toList();
    checking.limits();
    if (random.getValue() != null && simulate.getValue() == null) {
      throw new BadInputException(
          null, "--random needs --simulate: a search leaves nothing to chance", null);
    }
    long runs =
        Setting.given(simulate) instanceof Setting count ? count.whole(1, Long.MAX_VALUE) : 0;
    long seed =
        Setting.given(random) instanceof Setting given
            ? given.whole(Long.MIN_VALUE, Long.MAX_VALUE)
            : 1;
    if (paths.size() > 1) {
      refuseStrays(paths);
    }
    var printer = new ReportPrinter(console, Usage.isOn(json));
    var statuses = new HashSet<Integer>();
    try (var _ = checking.stoppable()) {
      for (Path path : paths) {
        try {
          Checker checker = checker(path, paths.size() > 1);
          Report report =
              runs > 0
                  ? checking.perform(checker, "run", it -> it.simulate(runs, seed))
                  : checking.perform(checker, "state", Checker::check);
          printer.print(report);
          statuses.add(ExitStatus.of(report.verdict()));
        } catch (BadInputException e) {
          console.say(String.valueOf(e.getMessage()));
          statuses.add(ExitStatus.BAD_INPUT);
        }
        if (checking.isStopped() || console.trouble() != null) {
          break;
        }
      }
      return console.finish(
          Stream.of(ExitStatus.BAD_INPUT, ExitStatus.FAULT, ExitStatus.INCOMPLETE)
              .filter(statuses::contains)
              .findFirst()
              .orElse(ExitStatus.OK));
    }
  }

  /** A folder with no protocol in it stands for itself, and is refused in its turn. */
  private static Stream<Path> protocolsIn(Path path) {
    String[] names =
        path.toAbsolutePath()
            .toFile()
            .list((_, name) -> Languages.isProtocol(name) && !name.startsWith("."));
    return names == null || names.length == 0
        ? Stream.of(path)
        : Stream.of(names).sorted().map(path::resolve);
  }

  /** Among several files, an option need not fit each; but one that fits none is a slip. */
  private void refuseStrays(List<Path> paths) {
    var strays = new LinkedHashSet<String>();
    Stream.of(cast, inputs)
        .flatMap(option -> Setting.pairs(option).stream())
        .forEach(it -> strays.add(it.bareName()));
    for (Path path : paths) {
      if (strays.isEmpty()) {
        return;
      }
      try {
        Explorable scene = Languages.compile(Library.read(path), Map.of());
        scene.cast().roles().forEach(role -> strays.remove(role.asText()));
        scene.inputs().forEach(input -> strays.remove(input.name()));
      } catch (BadInputException reportedInItsTurn) {
        return;
      }
    }
    if (!strays.isEmpty()) {
      throw new BadInputException(
          null, "none of these scenes has `" + strays.getFirst() + "`", null);
    }
  }

  /** Of {@code parley.toml} only the cast counts: to take its inputs would narrow the proof. */
  private Checker checker(Path path, boolean several) {
    if (Files.isDirectory(path) && !Library.has(path)) {
      throw new BadInputException(
          null, "there is no .map or .cm file in " + path + " that can be read", null);
    }
    var fitting = new Fitting(console);
    Source source = Library.read(path);
    List<Setting> roles = SettingsFile.beside(path).cast;
    Setting.pairs(cast).forEach(it -> roles.add(it.sharedIf(several)));
    Explorable scene = fitting.compile(source, roles);
    fitting.warn(scene);
    Checker checker = Checker.of(scene);
    Setting.pairs(inputs)
        .forEach(it -> fitting.supply(it.sharedIf(several), scene, checker::input));
    if (Usage.isOn(all)) {
      checker.all();
    }
    return Usage.isOn(unreduced) ? checker.unreduced() : checker;
  }
}

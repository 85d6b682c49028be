package parley.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import parley.checker.Checker;
import parley.checker.Fault;
import parley.checker.Report;
import parley.checker.Verdict;
import parley.checker.trace.TraceFile;
import parley.commitments.Machine;
import parley.drawing.Format;
import parley.drawing.SequenceChart;
import parley.drawing.StateDiagram;
import parley.host.Languages;
import parley.host.Library;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.Outline;
import parley.kernel.RoleName;
import parley.kernel.Source;
import parley.kernel.Spelling;
import parley.kernel.Status;
import parley.kernel.steering.Explorable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley draw}: what to draw, in which format, and where to put it. */
final class DrawCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "draw",
          "Draw a state diagram of each role, or a sequence chart of a run or a fault.",
          "Exit status: 0 drawn, 2 bad input or no fault, 3 an error or an incomplete check.",
          "",
          "Examples:",
          "  parley draw contract-net --output roles.svg",
          "  parley draw contract-net --random 1 --format mermaid",
          "  parley draw examples/you-first.map --fault --output fault.svg");
  private final PositionalParamSpec file =
      usage.parameter("FILE", "A .map or .cm file, or a name from the library.");
  private final OptionSpec output =
      usage.output("FILE", "Write to a file, whose ending may give the format.");
  private final OptionSpec format =
      usage.single("--format", "FORMAT", "svg (the default), mermaid or dot.");
  private final OptionSpec role =
      usage.single("--role", "ROLE", "Draw the states of this role alone.");
  private final OptionSpec fault =
      usage.flag("--fault", "Check the scene, and draw the first fault.");
  private final OptionSpec trace =
      usage.single("--trace", "FILE", "Draw a run that parley check has saved.");
  private final OptionSpec run =
      usage.flag("--run", "Run the scene, and draw that run. --random does so too.");
  private final RunOptions options = new RunOptions(usage);
  private final Checking checking;

  DrawCommand(Console console) {
    this.console = console;
    this.checking = new Checking(usage, console);
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws InterruptedException {
    Path path = Path.of(file.<String>getValue());
    Source source = Library.read(path);
    Format language = format();
    boolean live = Usage.isOn(run) || options.random.getValue() != null;
    refuseClashes(live);
    Settings settings = options.settings(path);
    if (trace.getValue() instanceof String name) {
      var saved = new TraceFile(SourceFiles.read(Path.of(name)));
      Explorable scene = Languages.compile(source, saved.cast());
      return write(SequenceChart.of(scene, saved.story(scene)).draw(language));
    } else if (live) {
      Recording recording = Recording.of(source, path, settings, options, console);
      if (recording.outcome().status() == Status.ERROR) {
        console.say(Diagnostic.show(recording.outcome().diagnostics()));
        write(recording.chart().draw(language));
        return ExitStatus.INCOMPLETE;
      }
      return write(recording.chart().draw(language));
    }
    var fitting = new Fitting(console);
    Explorable scene = fitting.compile(source, settings.cast);
    fitting.warn(scene);
    return Usage.isOn(fault)
        ? drawFault(scene, fitting, language)
        : write(new StateDiagram(scene.name(), outlines(scene)).draw(language));
  }

  private void refuseClashes(boolean live) {
    boolean checks = Usage.isOn(fault);
    if (Stream.of(live, checks, trace.getValue() != null, role.getValue() != null)
            .filter(given -> given)
            .count()
        > 1) {
      throw new BadInputException(
          null, "give only one of --role, --fault, --trace, and --run or --random", null);
    }
    options.forRunsOnly().forEach(option -> refuseUnless(live, option, "needs --run"));
    refuseUnless(live || checks, options.inputs, "needs --run or --fault");
    refuseUnless(checks, checking.limits, "needs --fault");
    refuseUnless(trace.getValue() == null, options.cast, "cannot change the cast of a trace");
  }

  private static void refuseUnless(boolean allowed, OptionSpec option, String complaint) {
    if (!allowed && !option.originalStringValues().isEmpty()) {
      throw new BadInputException(null, option.longestName() + " " + complaint, null);
    }
  }

  private int drawFault(Explorable scene, Fitting fitting, Format language) {
    Checker checker = Checker.of(scene);
    options.inputs().forEach(input -> fitting.supply(input, scene, checker::input));
    try (var _ = checking.stoppable()) {
      Report report = checking.perform(checker, "state", Checker::check);
      if (report.faults().stream().noneMatch(Fault::hasRun)) {
        console.say(report + "\nerror: there is no fault to draw");
        return report.verdict() != Verdict.INCOMPLETE
            ? ExitStatus.BAD_INPUT
            : ExitStatus.INCOMPLETE;
      }
      return write(SequenceChart.of(scene, report.faults().getFirst().story()).draw(language));
    }
  }

  private Format format() {
    if (format.getValue() instanceof String word) {
      return Usage.choice(word, "format", Format.values());
    }
    String name =
        Objects.requireNonNullElse(output.<String>getValue(), "").toLowerCase(Locale.ROOT);
    if (name.matches(".*\\.(png|jpe?g|pdf|gif)")) {
      throw new BadInputException(
          null,
          "cannot draw " + output.getValue() + ": the formats are svg, mermaid and dot",
          "draw an .svg, and convert that");
    }
    return name.matches(".*\\.(mmd|mermaid)")
        ? Format.MERMAID
        : name.matches(".*\\.(dot|gv)") ? Format.DOT : Format.SVG;
  }

  private List<Outline> outlines(Explorable scene) {
    List<Outline> all = scene.outlines();
    if (!(role.getValue() instanceof String name)) {
      return all;
    }
    if (scene instanceof Machine) {
      throw new BadInputException(
          null, "a machine has one graph for all its roles, so it takes no --role", null);
    }
    var wanted = new RoleName(name.replaceFirst("^%", ""));
    List<Outline> some = all.stream().filter(outline -> outline.role().equals(wanted)).toList();
    if (some.isEmpty()) {
      throw new BadInputException(
          null,
          scene.name() + " has no agent of the role " + wanted,
          Spelling.suggestOrList(wanted, all.stream().map(Outline::role).distinct().toList()));
    }
    return some;
  }

  private int write(String picture) {
    String name = Objects.requireNonNullElse(output.<String>getValue(), "-");
    try {
      if (name.equals("-")) {
        console.result(picture.getBytes(StandardCharsets.UTF_8));
      } else if (Languages.isProtocol(name)
          || name.matches("(?is).*\\.trace")
          || isInput(Path.of(name))) {
        throw new BadInputException(
            null,
            "a picture would overwrite " + name,
            "give --output a name that ends in .svg, .mmd or .dot");
      } else {
        Files.writeString(Path.of(name), picture);
      }
    } catch (IOException e) {
      console.say("error: cannot write " + name + ": " + SourceFiles.why(e));
      return ExitStatus.INCOMPLETE;
    }
    return console.finish(ExitStatus.OK);
  }

  private boolean isInput(Path target) throws IOException {
    for (String input : new String[] {file.getValue(), trace.getValue()}) {
      if (input != null
          && Files.exists(target)
          && Files.exists(Path.of(input))
          && Files.isSameFile(target, Path.of(input))) {
        return true;
      }
    }
    return false;
  }
}

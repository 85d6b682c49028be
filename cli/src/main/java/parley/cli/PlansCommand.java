package parley.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import parley.bdi.plans.Platform;
import parley.commitments.Machine;
import parley.host.Languages;
import parley.host.PlanFolder;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley plans}: writes the plans of each role of a machine. */
final class PlansCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "plans",
          "Write AgentSpeak plans for each role of a commitment machine.",
          "Your own conditions and order go in the files in own/, which are never replaced.",
          "",
          "Examples:",
          "  parley plans examples/machines/netbill.cm && parley agents netbill-plans/*.asl",
          "  parley plans examples/machines/netbill.cm --for jason --output shop");
  private final PositionalParamSpec file = usage.parameter("FILE", "A .cm file.");
  private final OptionSpec platform =
      usage.single("--for", "PLATFORM", "parley (the default) or jason.");
  private final OptionSpec output =
      usage.output("FOLDER", "Where to write them. The default for NAME.cm is NAME-plans.");

  PlansCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() {
    Platform target =
        platform.getValue() instanceof String word
            ? Usage.choice(word, "platform", Platform.values())
            : Platform.PARLEY;
    Path path = Path.of(file.<String>getValue());
    Source source = SourceFiles.read(path);
    if (!Languages.isMachine(source.name())) {
      throw new BadInputException(
          null, path + " is no commitment machine", "plans are made from a .cm file");
    }
    Machine machine = Machine.compile(source);
    new Fitting(console).warn(machine);
    Path folder =
        Path.of(
            output.getValue() instanceof String given
                ? given
                : path.toFile().getName().replaceFirst("...$", "-plans"));
    try {
      new PlanFolder(machine, target, folder)
          .write()
          .forEach(written -> console.line(written.toString()));
    } catch (IOException e) {
      console.say("error: cannot write in " + folder + ": " + SourceFiles.why(e));
      return ExitStatus.INCOMPLETE;
    }
    console.flush();
    console.say(
        target == Platform.JASON
            ? "to run them, in that folder: java -cp JASON_JARS jason.infra.local.RunLocalMAS main.mas2j --no-net"
            : "to run them, in that folder: parley agents *.asl");
    return console.finish(ExitStatus.OK);
  }
}

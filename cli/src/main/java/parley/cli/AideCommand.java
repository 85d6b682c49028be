package parley.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import parley.aide.Aide;
import parley.aide.Network;
import parley.aide.syntax.Engine;
import parley.aide.syntax.Syntax;
import parley.aide.trust.Names;
import parley.kernel.BadInputException;
import parley.kernel.Notation;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley aide}: runs a program as an agent of the network. */
final class AideCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "aide",
          "Put an unchanged program on the network. With no COMMAND, you are the program.",
          "Exit status: the program's, once what it sent is delivered; 2 bad input, 3 no network.",
          "",
          "Examples:",
          "  parley aide --name shop --nameserver localhost:7400 --syntax clips \\",
          "    -- clips -f2 shop.clp",
          "  parley aide --name me --nameserver localhost:7400 --syntax lines");
  private final NetworkOptions network = new NetworkOptions(usage, "The agent's name.");
  private final OptionSpec syntax =
      usage.single(
          "--syntax",
          "SYNTAX",
          "What the program speaks: "
              + String.join(", ", Syntax.NAMES)
              + ". The first is the default.");
  private final OptionSpec passive =
      usage.flag(
          "--passive", "The program only reads the content of each message, and writes one reply.");
  private final OptionSpec types =
      usage.repeated(
          "--type",
          "NAME=PARENT",
          "Declare a type of message. Add :RESPONSE,... for what it expects.");
  private final OptionSpec grants =
      usage.repeated(
          "--grant",
          "NAME",
          "Let an agent give an engine developer commands, and call any Prolog goal.");
  private final PositionalParamSpec command =
      usage.command("COMMAND", "The program and its arguments, after --.");

  AideCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> program = command.originalStringValues();
    Syntax spoken =
        Syntax.named(
            Objects.requireNonNullElse(syntax.getValue(), "standard"), Usage.isOn(passive));
    if (program.isEmpty() && spoken instanceof Engine) {
      throw new BadInputException(
          null,
          "--syntax " + syntax.getValue() + " needs the command that starts its engine, after --",
          null);
    }
    Set<String> developers =
        grants.originalStringValues().stream().map(Names::forAgent).collect(Collectors.toSet());
    try (Network joined = network.network(console)) {
      types.originalStringValues().forEach(joined::declare);
      String name =
          network
              .name(joined)
              .orElseThrow(
                  () -> new BadInputException(null, "--name NAME is needed, for the agent", null));
      var aide = new Aide(joined, name, spoken, developers);
      Sweeper.start();
      try (var _ = new Signals(aide::stop, Duration.ofSeconds(4))) {
        if (!program.isEmpty()) {
          return aide.run(program, this::show);
        } else if (console.terminal) {
          console.say(
              name
                  + " is on the network. Try: next, tell NAME TEXT, ask NAME SECONDS TEXT, answer TEXT");
        }
        aide.run(console.in, console.out);
        return ExitStatus.OK;
      }
    }
  }

  private void show(String line) {
    console.line(Notation.printable(line.replace('\t', ' ').stripTrailing()));
    console.flush();
  }
}

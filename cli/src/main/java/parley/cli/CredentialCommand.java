package parley.cli;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import parley.aide.trust.Names;
import parley.aide.trust.Owner;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley credential}: issues the right to one name, with its certificates. */
final class CredentialCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "credential",
          "Let another user or host be one agent of your network: make its secret and its certificates.",
          "Run this as the nameserver's owner, and hand the file over in private.",
          "",
          "Example:",
          "  parley credential bob",
          "  parley aide --credential bob.credential --nameserver 192.0.2.1:7400 -- ./bob");
  private final PositionalParamSpec name =
      usage.parameter("NAME", "The one name that it is good for.");
  private final OptionSpec out =
      usage.single("--out", "FILE", "Where to write it (NAME.credential).");

  CredentialCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() {
    String agent = Names.forAgent(name.getValue());
    String file = Objects.requireNonNullElse(out.getValue(), agent + ".credential");
    Owner.thisUser().credential(agent).write(Path.of(file));
    console.line(file);
    return console.finish(ExitStatus.OK);
  }
}

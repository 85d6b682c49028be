package parley.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import parley.journal.JournalException;
import parley.journal.Refusal;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
public final class Main {
  private Main() {}

  /** Runs a command line, and exits with its status. */
  public static void main(String[] args) {
    // Or picocli looks for Groovy in every jar, and loads converters that no option uses.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    var console =
        new Console(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("parley.terminal"),
            Boolean.getBoolean("parley.watched"));
    System.exit(run(console, args));
  }

  static int run(Console console, String... args) {
    var usage =
        new Usage(
            new Main(),
            "parley",
            "Write a conversation once, prove that it cannot hang, and run it with any participants.",
            "Examples:",
            "  parley check examples/clinic.map",
            "  parley run examples/clinic.map");
    usage.add(OptionSpec.builder("--version").versionHelp(true).description("Show the version."));
    for (Subcommand command : Subcommand.neededFor(args)) {
      usage.spec.addSubcommand(command.word(), command.spec(console));
    }
    var line =
        new CommandLine(usage.spec)
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(console.out, true, StandardCharsets.UTF_8))
            .setErr(console.err)
            .setParameterExceptionHandler((e, _) -> misused(e, console))
            .setExecutionExceptionHandler((e, _, _) -> refused(e, console));
    String release =
        Objects.requireNonNullElse(
            Main.class.getPackage().getImplementationVersion(), "unreleased");
    line.getCommandSpec().version("parley " + release);
    if (args.length == 0) {
      line.usage(console.err);
      return ExitStatus.BAD_INPUT;
    }
    int status = line.execute(args);
    console.flush();
    return status;
  }

  private static int misused(ParameterException e, Console console) {
    console.say("error: " + e.getMessage());
    UnmatchedArgumentException.printSuggestions(e, console.err);
    console.say("  hint: see " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return ExitStatus.BAD_INPUT;
  }

  private static int refused(Exception e, Console console) throws Exception {
    switch (e) {
      case BadInputException bad -> console.say(String.valueOf(bad.getMessage()));
      case UncheckedIOException wrapped -> {
        return refused(Objects.requireNonNull(wrapped.getCause()), console);
      }
      case LimitException _,
          IOException _,
          KindException _,
          InvalidPathException _,
          JournalException _,
          Refusal _ ->
          console.say("error: " + e.getMessage());
      default -> throw e;
    }
    return (e instanceof LimitException
            || e instanceof JournalException
            || e instanceof IOException)
        ? ExitStatus.INCOMPLETE
        : ExitStatus.BAD_INPUT;
  }
}

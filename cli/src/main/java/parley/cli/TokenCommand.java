package parley.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import parley.host.Languages;
import parley.journal.Archive;
import parley.journal.Place;
import parley.journal.Roles;
import parley.journal.Tokens;
import parley.kernel.BadInputException;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.runtime.Parley;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley token}: who may use a server, and for which roles. */
final class TokenCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "token",
          "Make, list and revoke the tokens of a server's users. It takes effect at once.",
          "Examples:",
          "  parley token add ann --role clinic.doctor",
          "  parley token list",
          "  parley token revoke ann");
  private final PositionalParamSpec words =
      usage.parameters("add NAME | list | revoke NAME", "What to do, and for whom.");
  private final OptionSpec roles =
      usage.repeated(
          "--role",
          "ROLE",
          "A role that they may see and answer, as doctor or clinic.doctor; '*' makes them an owner.");
  private final OptionSpec place =
      usage.single("--journal", "PLACE", "The server's journal (" + ServeCommand.JOURNAL + ").");

  TokenCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException {
    List<String> given = words.originalStringValues();
    String verb = Usage.choice(given.getFirst(), "action", new String[] {"add", "list", "revoke"});
    if (given.size() != (verb.equals("list") ? 1 : 2)) {
      throw new BadInputException(null, "write add NAME, list or revoke NAME", null);
    }
    try (var parley = new Parley(1, console::say);
        var archive = Archive.open(parley, journal(), verb.equals("add"))) {
      Tokens tokens = archive.tokens();
      String name = Name.normal(given.getLast());
      switch (verb) {
        case "add" ->
            console.line(
                tokens.add(
                    name,
                    new Roles(
                        roles.originalStringValues().stream()
                            .map(it -> Name.normal(it.replace("%", "")))
                            .toList())));
        case "list" ->
            tokens
                .all()
                .forEach(
                    it -> console.line(it.name() + "  " + Notation.commas(it.roles().names())));
        default -> {
          if (!tokens.revoke(name)) {
            throw new BadInputException(null, name + " has no token", null);
          }
        }
      }
    }
    return console.finish(ExitStatus.OK);
  }

  /** A folder that has protocols may not have been served yet. */
  private Place journal() throws IOException {
    if (place.getValue() instanceof String given) {
      return new Place(given);
    }
    try (var files = Files.list(Path.of(""))) {
      if (!Files.exists(Path.of(ServeCommand.JOURNAL))
          && files
              .map(Path::toString)
              .noneMatch(it -> Languages.isProtocol(it) || it.endsWith(".scm"))) {
        throw new BadInputException(
            null,
            "this folder has no journal, and nothing to serve",
            "run this in the server's folder, or give --journal");
      }
    }
    return ServeCommand.usualJournal(Path.of(""));
  }
}

package parley.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import parley.journal.Claim;
import parley.journal.Inbox;
import parley.journal.Journal;
import parley.journal.Place;
import parley.kernel.BadInputException;
import parley.runtime.Parley;
import parley.server.Front;
import parley.server.OwnerToken;
import parley.server.Server;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley serve}. */
final class ServeCommand implements Callable<Integer> {
  static final String JOURNAL = ".parley/journal.db";

  private static final int PORT = 7800;

  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "serve",
          "Host the protocols and STROBE agents of a folder durably, with an HTTP API and a console. Prints its address.",
          "The owner's token is PARLEY_TOKEN, or else is made in .parley/token in the folder.",
          "",
          "Examples:",
          "  parley serve examples/served",
          "  parley serve . --port 8080 --journal postgresql://parley@db/parley --mind doctor=worker");
  private final PositionalParamSpec folder =
      usage.optional("FOLDER", "Where the .map, .cm and .scm files are; by default, here.");
  private final OptionSpec port =
      usage.single("--port", "N", "The port (" + PORT + "). 0 takes any that is free.");
  private final OptionSpec place =
      usage.single(
          "--journal",
          "PLACE",
          "A SQLite file or a postgresql:// address (" + JOURNAL + " in the folder).");
  private final OptionSpec minds =
      usage.repeated(
          "--mind",
          "WHO=SPEC",
          "As for run, in each protocol that has WHO. worker leaves it to workers; what has no mind goes to people.");
  private final OptionSpec budget =
      usage.repeated("--budget", "KIND=N", "As for run, for each conversation.");
  private final OptionSpec host =
      usage.single(
          "--host",
          "ADDRESS",
          "Listen here, rather than on loopback. It needs --tls-cert or --proxy.");
  private final OptionSpec certificate =
      usage.single("--tls-cert", "FILE", "Serve HTTPS, with this PEM chain of certificates.");
  private final OptionSpec key =
      usage.single("--tls-key", "FILE", "Its PEM private key, in PKCS #8.");
  private final OptionSpec proxy =
      usage.single("--proxy", "URL", "The https:// address of a proxy that stands before it.");
  private final NetworkOptions network =
      new NetworkOptions(usage, "Its name on the network, for agent: minds.");

  ServeCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path home = Path.of(Objects.requireNonNullElse(folder.getValue(), ""));
    if (!Files.isDirectory(home)) {
      throw new BadInputException(null, "there is no folder " + home, null);
    }
    Front front = front();
    Place where = place.getValue() instanceof String given ? new Place(given) : usualJournal(home);
    String token = token(home);
    var stopped = new CountDownLatch(1);
    try (var _ = new Signals(stopped::countDown, Journal.GRACE.plusSeconds(10)).asNormalEnd();
        var _ = new Claim(where);
        var abroad = new Abroad(network, List.of(), console);
        var parley = new Parley(Runtime.getRuntime().availableProcessors(), console::say);
        var journal = Journal.open(parley, where)) {
      var catalogue =
          new Catalogue(
              journal.otherwise(Inbox.PEOPLE),
              new MindSpecs(parley, abroad, console, true),
              this::settings);
      catalogue.load(home);
      try (var server = new Server(journal, catalogue.offers, front, token, console::say)) {
        journal.resumeAll();
        catalogue.checkAll();
        console.line(server.address());
        console.flush();
        stopped.await();
        console.say("draining");
      }
    }
    return ExitStatus.OK;
  }

  static Place usualJournal(Path home) throws IOException {
    return new Place(own(home).resolve("journal.db").toString());
  }

  private static Path own(Path home) throws IOException {
    return Files.createDirectories(home.resolve(".parley"));
  }

  private String token(Path home) throws IOException {
    if (System.getenv("PARLEY_TOKEN") instanceof String given && !given.isBlank()) {
      return given.strip();
    }
    Path file = own(home).resolve("token");
    console.say("the owner's token is in " + file);
    return OwnerToken.in(file);
  }

  private Front front() {
    var address = NetworkOptions.address(host, port, PORT);
    return new Front(address, path(certificate), path(key), proxy.getValue());
  }

  private static @Nullable Path path(OptionSpec option) {
    return option.getValue() instanceof String name ? Path.of(name) : null;
  }

  private Settings settings(Path file) {
    Settings settings = SettingsFile.beside(file);
    settings.minds.add(Setting.pairs(minds).stream().map(it -> it.sharedIf(true)).toList());
    settings.budget.addAll(Setting.pairs(budget));
    settings.inheritClassPath();
    return settings;
  }
}

package parley.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import parley.checker.Checker;
import parley.checker.Report;
import parley.checker.Verdict;
import parley.checker.search.Limit;
import parley.host.Languages;
import parley.host.SourceFiles;
import parley.journal.Archive;
import parley.journal.Journal;
import parley.journal.Standing;
import parley.kernel.BadInputException;
import parley.kernel.steering.Explorable;
import parley.runtime.Edition;
import parley.server.Offer;

/** Loads and checks the protocols and agents of a folder, and hosts them in a journal. */
final class Catalogue {
  /** How long the check of one protocol may take. */
  private static final Duration CHECK = Duration.ofSeconds(10);

  private static final Duration HEAD_START = Duration.ofMillis(500);

  final SequencedMap<String, Offer> offers = new LinkedHashMap<>();

  private final Journal journal;
  private final MindSpecs specs;
  private final Function<Path, Settings> settings;
  private final Console console;

  Catalogue(Journal journal, MindSpecs specs, Function<Path, Settings> settings) {
    this.journal = journal;
    this.specs = specs;
    this.settings = settings;
    this.console = specs.console;
  }

  void load(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files =
          all.filter(Files::isRegularFile)
              .filter(it -> !it.toFile().getName().startsWith("."))
              .sorted()
              .toList();
    }
    for (Path file : files) {
      String name = file.toFile().getName();
      if (Languages.isProtocol(name)) {
        offer(SettingsFile.stem(name), file);
      } else if (name.endsWith(".scm")) {
        try {
          journal.strobe(Languages.agentName(file), SourceFiles.read(file));
        } catch (BadInputException e) {
          console.say(e.getMessage() + "\n  " + file + " is refused: there is no such agent");
        }
      }
    }
  }

  private void offer(String name, Path file) {
    if (offers.containsKey(name)) {
      throw new BadInputException(null, "two protocols would be named " + name, "rename " + file);
    }
    Settings own = settings.apply(file);
    Offer offer;
    try {
      var institution = new Institution(SourceFiles.read(file), file, own, specs, Map.of());
      journal.host(name, institution.root);
      offer =
          new Offer(
              name,
              institution.scenes().stream().map(it -> (Explorable) it.protocol()).toList(),
              this::check);
    } catch (BadInputException e) {
      offer = new Offer(name, String.valueOf(e.getMessage()));
      console.say(e.getMessage() + "\n  " + file + " is refused: no conversation of it will start");
      try {
        hostAsPinned(name, file, own);
      } catch (BadInputException _) {
        console.say(
            "  nor do its minds fit those that are under way, so their questions go to people");
      }
    }
    offers.put(name, offer);
  }

  private Report check(Explorable protocol) {
    Report report =
        Checker.of(protocol)
            .limit(CHECK)
            .limit(Limit.MEMORY, Math.max(1, Runtime.getRuntime().maxMemory() >> 22))
            .check();
    console.say(
        report.verdict() == Verdict.FAULTY
            ? report + "\n  it is refused: no conversation of it will start"
            : report.summary().lines().findFirst().orElse(""));
    return report;
  }

  /**
   * Checks them all, and waits for that only a while, as conversations that are under way need no
   * verdict.
   */
  void checkAll() throws InterruptedException {
    Thread.ofPlatform()
        .daemon()
        .start(() -> offers.values().forEach(Offer::report))
        .join(HEAD_START);
  }

  /**
   * The conversations that are under way still need their minds, and the latest text says which
   * those are.
   */
  private void hostAsPinned(String name, Path file, Settings own) {
    for (Standing latest :
        journal.archive().list(new Archive.Filter(null, List.of(name), null), 0, 1).items()) {
      Edition edition = Objects.requireNonNull(journal.archive().edition(latest.id()));
      journal.host(
          name,
          new Institution(
                  Pinned.source(edition.protocol()), file, own, specs, Pinned.files(edition))
              .root);
    }
  }
}

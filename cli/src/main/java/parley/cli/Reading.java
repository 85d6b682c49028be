package parley.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import parley.journal.Archive;
import parley.journal.Place;
import parley.journal.Standing;
import parley.kernel.BadInputException;
import parley.runtime.Parley;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The journal and the conversations that a command which reads one is given. */
final class Reading {
  private static final int PAGE = 1000;

  interface Work {
    int with(Archive archive) throws IOException;
  }

  private final PositionalParamSpec words;
  private final OptionSpec place;

  Reading(Usage usage) {
    words =
        usage.optionals(
            "PLACE [ID]",
            "A SQLite file or a postgresql:// address, and the ids of conversations.");
    place = usage.single("--journal", "PLACE", "Another way to give the place.");
  }

  List<String> ids() {
    List<String> all = words.originalStringValues();
    return place.getValue() != null || all.isEmpty() ? all : all.subList(1, all.size());
  }

  int perform(Console console, Work work) throws IOException {
    if (place.getValue() == null && words.originalStringValues().isEmpty()) {
      throw new BadInputException(
          null,
          "name a journal: a SQLite file or a postgresql:// address",
          "a server's is .parley/journal.db in its folder");
    }
    var where =
        new Place(
            place.getValue() instanceof String given
                ? given
                : words.originalStringValues().getFirst());
    try (var parley = new Parley(1, console::say);
        var archive = Archive.open(parley, where)) {
      return console.finish(work.with(archive));
    }
  }

  /** The conversations that are named, or else all that pass a filter, the latest first. */
  Stream<Standing> conversations(Archive archive, Archive.Filter filter) {
    if (!ids().isEmpty()) {
      return ids().stream().map(archive::get).toList().stream();
    }
    return Stream.iterate(
            Optional.of(archive.list(filter, 0, PAGE)),
            Optional::isPresent,
            page ->
                page.filter(it -> it.next() != 0).map(it -> archive.list(filter, it.next(), PAGE)))
        .flatMap(page -> page.orElseThrow().items().stream());
  }
}

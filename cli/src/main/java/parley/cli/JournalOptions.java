package parley.cli;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import parley.journal.Journal;
import parley.journal.Place;
import parley.kernel.BadInputException;
import parley.kernel.Term;
import parley.runtime.Parley;
import picocli.CommandLine.Model.OptionSpec;

/** The options that make a run durable. */
final class JournalOptions {
  private final OptionSpec place;
  private final OptionSpec id;
  private final OptionSpec retry;

  JournalOptions(Usage usage) {
    place =
        usage.single(
            "--journal",
            "PLACE",
            "Make the run durable, in a SQLite file or at a postgresql:// address. The same command resumes it.");
    id =
        usage.single(
            "--id", "ID", "With --journal: name the conversation, to have several of one command.");
    retry =
        usage.flag(
            "--retry", "With --journal: ask a parked question again, even if it is declared once.");
  }

  boolean isOn() {
    if (place.getValue() == null && (id.getValue() != null || Usage.isOn(retry))) {
      throw new BadInputException(null, "--id and --retry need --journal", null);
    }
    return place.getValue() != null;
  }

  /**
   * Opens the journal. Unless an id is given, it is made of a name and what else sets the command
   * apart.
   */
  DurableRun open(Parley parley, String name, List<String> identity, long count, Console console) {
    String plain = name.replaceAll("[^\\p{L}\\p{N}_-]", "_");
    String made =
        identity.isEmpty() && plain.equals(name)
            ? name
            : plain
                + "-"
                + UUID.nameUUIDFromBytes(
                        Term.of(List.of(name, identity))
                            .toString()
                            .getBytes(StandardCharsets.UTF_8))
                    .toString()
                    .substring(0, 13);
    return new DurableRun(
        Journal.open(parley, new Place(place.getValue())),
        name,
        Objects.requireNonNullElse(id.getValue(), made),
        id.getValue() != null,
        count,
        Usage.isOn(retry),
        console);
  }
}

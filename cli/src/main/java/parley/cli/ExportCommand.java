package parley.cli;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.host.PrivateFiles;
import parley.journal.Archive;
import parley.journal.Forms;
import parley.journal.Standing;
import parley.kernel.BadInputException;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.runtime.Json;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code parley export}, and {@code parley prune}, which deletes what it has exported. */
final class ExportCommand implements Callable<Integer> {
  private static final int BATCH = 256;

  private final Console console;
  private final boolean prunes;
  private final Usage usage;
  private final Reading reading;
  private final OptionSpec age;
  private final OptionSpec output;

  ExportCommand(Console console, boolean prunes) {
    this.console = console;
    this.prunes = prunes;
    usage =
        prunes
            ? new Usage(
                this,
                "prune",
                "Delete conversations that have ended: those that are named, or are old.",
                "Example:",
                "  parley prune runs.db --older-than 90d --output old.jsonl")
            : new Usage(
                this,
                "export",
                "Write conversations that have ended as lines of JSON, with their text and events.",
                "Example:",
                "  parley export runs.db --output runs.jsonl");
    reading = new Reading(usage);
    age =
        usage.single("--older-than", "DURATION", "Only those that ended so long ago, such as 30d.");
    output =
        usage.output(
            "FILE",
            prunes
                ? "First export them, at the end of this file."
                : "Add to this file, rather than print.");
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException {
    if (prunes && age.getValue() == null && reading.ids().isEmpty()) {
      throw new BadInputException(
          null,
          "say which to delete: give ids, or --older-than",
          "--older-than 0s is all that have ended");
    }
    long before =
        System.currentTimeMillis()
            - (Setting.given(age) instanceof Setting it ? it.millis("duration") : 0);
    return reading.perform(
        console,
        archive -> {
          Iterator<Standing> chosen =
              reading
                  .conversations(archive, Archive.Filter.ANY)
                  .filter(it -> isChosen(it, before))
                  .iterator();
          long count = 0;
          try (FileOutputStream file = open()) {
            for (var batch = new ArrayList<Standing>(); chosen.hasNext(); batch.clear()) {
              while (chosen.hasNext() && batch.size() < BATCH) {
                batch.add(chosen.next());
              }
              count += take(batch, archive, file);
            }
          }
          console.say((prunes ? "deleted " : "exported ") + Notation.count(count, "conversation"));
          return ExitStatus.OK;
        });
  }

  private boolean isChosen(Standing it, long before) {
    if (!it.phase().isFinal() && !reading.ids().isEmpty()) {
      throw new BadInputException(
          null, it.id() + " is " + it.phase() + ", and has not ended", null);
    }
    return it.phase().isFinal() && (age.getValue() == null || it.updated() <= before);
  }

  private @Nullable FileOutputStream open() throws IOException {
    if (!(output.getValue() instanceof String name)) {
      return null;
    } else if (!name.matches("(?is).*\\.(jsonl|ndjson|json)")) {
      throw new BadInputException(
          null,
          "an export is lines of JSON, and would spoil " + name,
          "give --output a name that ends in .jsonl");
    }
    PrivateFiles.create(Path.of(name));
    return new FileOutputStream(name, true);
  }

  /** Nothing is deleted before its export is on disk. */
  private long take(List<Standing> batch, Archive archive, @Nullable FileOutputStream file)
      throws IOException {
    if (file != null) {
      batch.forEach(it -> export(it, archive, line -> write(line, file)));
      file.getFD().sync();
    } else if (!prunes) {
      batch.forEach(it -> export(it, archive, console::json));
    }
    return prunes ? archive.prune(batch.stream().map(Standing::id).toList()) : batch.size();
  }

  private static void export(Standing it, Archive archive, Consumer<Term> lines) {
    lines.accept(Forms.of(it).with("pinned", archive.pinned(it.id())));
    archive.eachEntry(
        it.id(), entry -> lines.accept(Forms.of(entry).with("conversation", Term.of(it.id()))));
  }

  private static void write(Term line, FileOutputStream file) {
    try {
      file.write(Json.line(line));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

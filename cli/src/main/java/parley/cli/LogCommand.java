package parley.cli;

import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.Callable;
import parley.journal.Archive;
import parley.journal.Entry;
import parley.journal.Event;
import parley.journal.Forms;
import parley.journal.Phase;
import parley.journal.Standing;
import parley.kernel.Notation;
import parley.kernel.Term;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code parley log}: the conversations of a journal, or the record of one. */
final class LogCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "log",
          "List the conversations of a journal, the latest first, or show all that has happened in one.",
          "Examples:",
          "  parley log runs.db --status parked",
          "  parley log runs.db clinic");
  private final Reading reading = new Reading(usage);
  private final OptionSpec status =
      usage.single(
          "--status",
          "STATUS",
          "List only those that are running, waiting, parked, done, stuck, failed or cancelled.");
  private final OptionSpec json =
      usage.flag("--json", "Print a line of JSON for each conversation or event.");

  LogCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException {
    Phase phase =
        status.getValue() instanceof String word
            ? Usage.choice(word, "status", Phase.values())
            : null;
    return reading.perform(
        console,
        archive -> {
          reading
              .conversations(archive, new Archive.Filter(phase, null, null))
              .takeWhile(_ -> console.trouble() == null)
              .forEach(standing -> {
                if (!reading.ids().isEmpty()) {
                  archive.eachEntry(standing.id(), this::show);
                }
                show(standing);
              });
          return ExitStatus.OK;
        });
  }

  private void show(Standing it) {
    if (Usage.isOn(json)) {
      console.json(Forms.of(it));
    } else {
      console.line(
          String.join(
              "  ",
              Instant.ofEpochMilli(it.updated()).toString(),
              it.id(),
              it.protocol(),
              it.phase() + ": " + Notation.count(it.messages(), "message")));
    }
  }

  private void show(Entry entry) {
    if (Usage.isOn(json)) {
      console.json(Forms.of(entry));
      return;
    }
    console.line(
        Notation.printable(
            Instant.ofEpochMilli(entry.time())
                + "  "
                + entry.number()
                + ". "
                + text(entry.event())));
    entry.effects().forEach(effect -> console.line("  " + Notation.printable(effect.toString())));
  }

  private static String text(Event event) {
    return switch (event) {
      case Event.Start it ->
          "it starts"
              + (it.inputs().isEmpty() ? "" : " with " + Term.of(it.inputs()))
              + by(it.by());
      case Event.Tick _ -> "time passes";
      case Event.Answer it ->
          "question "
              + it.question()
              + " is answered "
              + (it.value() != null ? it.value() : "fail " + Notation.quote(it.reason()))
              + by(it.by());
      case Event.Broke it -> "the mind breaks on question " + it.question() + ": " + it.reason();
      case Event.Doubt it -> "question " + it.question() + " is in doubt, and parks";
      case Event.Withheld it -> "question " + it.question() + " is withheld, as the process stops";
      case Event.Retry it -> "question " + it.question() + " is retried" + by(it.by());
      case Event.Resume _ -> "it is resumed";
      case Event.Park it -> "it parks: " + it.reason();
      case Event.Cancel it -> "it is cancelled" + by(it.by());
      case Event.Mail it ->
          "!"
              + it.sender()
              + " sends "
              + it.performative()
              + "("
              + Notation.commas(it.args())
              + ")";
    };
  }

  private static String by(String who) {
    return who.isEmpty() ? "" : ", by " + who;
  }
}

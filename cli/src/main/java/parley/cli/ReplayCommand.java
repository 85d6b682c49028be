package parley.cli;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import parley.journal.Archive;
import parley.journal.Forms;
import parley.journal.Standing;
import parley.kernel.KindException;
import parley.kernel.Notation;
import parley.runtime.Outcome;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * {@code parley replay}: runs recorded conversations again, from their text and their events alone.
 */
final class ReplayCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "replay",
          "Run recorded conversations again, with no mind, and show them. It changes nothing.",
          "Exit status: 0 each came out as recorded, 1 one did not, 2 bad input, 3 the journal failed.",
          "",
          "Example:",
          "  parley replay runs.db clinic");
  private final Reading reading = new Reading(usage);
  private final OptionSpec quiet = usage.flag("--quiet", "Print only the last line of each.");
  private final OptionSpec json =
      usage.flag("--json", "Print a line of JSON for each message, and for the end.");

  ReplayCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException {
    return reading.perform(
        console,
        archive -> {
          boolean several = reading.conversations(archive, Archive.Filter.ANY).limit(2).count() > 1;
          return reading
              .conversations(archive, Archive.Filter.ANY)
              .mapToInt(it -> replay(it, archive, several))
              .max()
              .orElse(ExitStatus.OK);
        });
  }

  private int replay(Standing it, Archive archive, boolean named) {
    if (named && Usage.isOn(json)) {
      console.json(Forms.record("conversation", it.id()));
    } else if (named) {
      console.line("# " + it.id());
    }
    Transcript transcript = Transcript.of(console, Usage.isOn(json), true);
    try {
      archive.replay(
          it.id(),
          entry -> {
            if (!Usage.isOn(quiet)) {
              transcript.show(entry, 0);
            }
          });
    } catch (KindException differs) {
      console.say("error: " + it.id() + ": " + differs.getMessage());
      return ExitStatus.FAULT;
    }
    if (it.outcome() instanceof Outcome outcome) {
      transcript.end(outcome, Map.of());
    } else if (Usage.isOn(json)) {
      console.json(Forms.record("status", it.phase().toString(), "messages", it.messages()));
    } else {
      console.line(it.phase() + ": " + Notation.count(it.messages(), "message"));
    }
    return ExitStatus.OK;
  }
}

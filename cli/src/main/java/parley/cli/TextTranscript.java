package parley.cli;

import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Status;
import parley.runtime.Outcome;

/** A run for a person to read, in the scene's own notation. */
record TextTranscript(Console console, boolean journalled) implements Transcript {
  @Override
  public void message(Message message, long conversation, @Nullable String childScene) {
    console.line(
        (conversation == 0 ? "" : "[" + conversation + "] ")
            + (childScene == null ? "" : "  in " + childScene + ": ")
            + message);
  }

  @Override
  public void end(Outcome total, Map<Status, Long> counts) {
    var line = new StringJoiner(", ", Transcript.word(total.status(), journalled) + ": ", "");
    if (counts.size() == 1) {
      line.add(Notation.count(counts.values().iterator().next(), "conversation"));
    } else {
      counts.forEach((status, count) ->
          line.add(Limits.show(count) + " " + Transcript.word(status, journalled)));
    }
    line.add(Notation.count(total.messages(), "message"));
    if (total.unread() > 0) {
      line.add(Limits.show(total.unread()) + " unread");
    }
    total.results().forEach((name, value) -> line.add(Notation.field(name) + " = " + value));
    console.line(line.toString());
  }
}

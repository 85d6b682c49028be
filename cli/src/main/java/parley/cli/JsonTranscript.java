package parley.cli;

import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Message;
import parley.kernel.Status;
import parley.runtime.Json;
import parley.runtime.Outcome;
import tools.jackson.core.JsonGenerator;

/** A run for a program to read: a line for each message that the last line counts, then that. */
final class JsonTranscript implements Transcript {
  private final Console console;
  private final boolean journalled;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final JsonGenerator out = Json.generator(line);

  JsonTranscript(Console console, boolean journalled) {
    this.journalled = journalled;
    this.console = console;
  }

  @Override
  public synchronized void message(
      Message message, long conversation, @Nullable String childScene) {
    if (childScene != null) {
      return;
    }
    out.writeStartObject();
    out.writeStringProperty("from", message.sender());
    out.writeStringProperty("to", message.receiver());
    out.writeStringProperty("performative", message.performative());
    Json.writeAll(message.args(), out.writeName("args"));
    if (conversation != 0) {
      out.writeNumberProperty("conversation", conversation);
    }
    endLine();
  }

  @Override
  public synchronized void end(Outcome total, Map<Status, Long> counts) {
    out.writeStartObject();
    out.writeStringProperty("status", Transcript.word(total.status(), journalled));
    out.writeNumberProperty("messages", total.messages());
    if (!total.results().isEmpty()) {
      Json.writeFields(total.results(), out.writeName("results"));
    }
    if (total.unread() > 0) {
      out.writeNumberProperty("unread", total.unread());
    }
    if (!total.isDone()) {
      out.writeStringProperty("reason", total.reason());
    }
    endLine();
  }

  private void endLine() {
    out.writeEndObject();
    out.writeRaw('\n');
    out.flush();
    console.result(line.toByteArray());
    line.reset();
  }
}

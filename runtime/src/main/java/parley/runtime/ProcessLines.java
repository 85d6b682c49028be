package parley.runtime;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.runtime.process.Lines;
import tools.jackson.core.JsonGenerator;

/** The lines that pass between Parley and a process mind. */
final class ProcessLines {
  /** What a line from the process is. */
  sealed interface Said {}

  /** A value or a {@link Mind.Fail}, not yet checked against the declaration. */
  record Answer(String id, Object value) implements Said {}

  /** A line that was meant to answer a question, and does not. */
  record Botched(String id, String why) implements Said {}

  /** A banner, a blank line, or anything else that names no question. */
  record Noise() implements Said {}

  private static final class Attempted {
    static final Pattern ID = Pattern.compile("\\bid[\"']?\\s*:\\s*[\"']([0-9A-Z]+-[0-9]+)[\"']");
    static final Pattern ANSWER = Pattern.compile("\\b(value|fail)[\"']?\\s*:");
  }

  /** Fields that mark an echo of a question, or a logger's line about one. */
  private static final List<String> NOT_OF_ANSWERS =
      List.of(
          "decision",
          "level",
          "levelname",
          "severity",
          "log",
          "msg",
          "message",
          "event",
          "progress",
          "time",
          "timestamp");

  private ProcessLines() {}

  static void write(Question question, JsonGenerator out) {
    out.writeStartObject();
    out.writeStringProperty("id", question.id());
    out.writeStringProperty("decision", question.decision());
    Json.writeAll(question.args(), out.writeName("args"));
    out.writeStringProperty("conversation", question.conversation());
    out.writeStringProperty("agent", question.agent());
    out.writeEndObject();
    out.writeRaw('\n');
  }

  static Said read(Lines line) {
    if (!startsObject(line)) {
      return attempted(line, "its answer does not start its line");
    }
    try {
      return Json.read(line.bytes(), line.start(), line.length()) instanceof RecordTerm fields
              && fields.get("id") instanceof Text id
          ? meaning(id.asText(), fields)
          : new Noise();
    } catch (KindException | LimitException e) {
      return attempted(line, "its answer cannot be read: " + e.getMessage());
    }
  }

  /** A line that is no JSON object is noise, unless it looks as if it was meant for an answer. */
  private static Said attempted(Lines line, String why) {
    // What a dying process cuts short is better told by how it died.
    if (line.end() != Lines.End.NEWLINE) {
      return new Noise();
    }
    String text = line.text(line.length());
    Matcher id = Attempted.ID.matcher(text);
    return id.find() && Attempted.ANSWER.matcher(text).find()
        ? new Botched(id.group(1), why)
        : new Noise();
  }

  private static boolean startsObject(Lines line) {
    for (int at = line.start(); at < line.start() + line.length(); at++) {
      // Bytes above 127 come before the brace only as a byte-order mark.
      if (line.bytes()[at] > ' ') {
        return line.bytes()[at] == '{';
      }
    }
    return false;
  }

  private static Said meaning(String id, RecordTerm fields) {
    Term value = fields.get("value");
    Term fail = given(fields.get("fail"));
    Term error = given(fields.get("error"));
    if (error != null) {
      return new Botched(id, "it reported the error " + Notation.clip(error.toString(), 500));
    } else if (fail == null && value != null) {
      return new Answer(id, value);
    } else if (fail == null) {
      return NOT_OF_ANSWERS.stream().anyMatch(fields.asMap()::containsKey)
          ? new Noise()
          : new Botched(id, "its answer has neither \"value\" nor \"fail\"");
    } else if (value != null && !value.equals(Symbol.NULL)) {
      return new Botched(id, "its answer has both \"value\" and \"fail\"");
    }
    return new Answer(id, Mind.fail(fail instanceof Text reason ? reason.asText() : ""));
  }

  /** Serialisers write a field that is not set as null or false. */
  private static @Nullable Term given(@Nullable Term field) {
    return Symbol.NULL.equals(field) || Bool.FALSE.equals(field) ? null : field;
  }
}

package parley.cli;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.checker.Fault;
import parley.checker.Report;
import parley.checker.trace.TraceFile;
import parley.host.SourceFiles;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.steering.Survey;
import parley.runtime.Json;
import tools.jackson.core.JsonGenerator;

/** Prints the reports of checks, for a person or as JSON, and saves the trace of each fault. */
final class ReportPrinter {
  private static final Path TRACES = Path.of(".parley");

  private final Console console;
  private final boolean json;
  private final Set<Path> saved = new HashSet<>();

  ReportPrinter(Console console, boolean json) {
    this.console = console;
    this.json = json;
  }

  void print(Report report) {
    if (json) {
      console.result(json(report));
    } else {
      String file = word(report.protocol().place().source().name());
      console.line(
          report.text(fault ->
              save(fault, report) instanceof Path trace
                  ? "\n  see it again: parley run " + file + " --trace " + word(trace.toString())
                  : ""));
    }
    console.flush();
  }

  /** Text as one word of a shell's command. */
  private static String word(String text) {
    return text.matches("[\\p{L}\\p{N}_./+,:@%-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private @Nullable Path save(Fault fault, Report report) {
    if (!fault.hasRun()) {
      return null;
    }
    String stem =
        SettingsFile.stem(new File(report.protocol().place().source().name()).getName())
            + "-"
            + fault.kind();
    Path file = TRACES.resolve(stem + ".trace");
    for (int copy = 2; !saved.add(file); copy++) {
      file = TRACES.resolve(stem + "-" + copy + ".trace");
    }
    try {
      Files.createDirectories(TRACES);
      return Files.writeString(file, TraceFile.write(fault.story().trace(), report.protocol()));
    } catch (IOException e) {
      console.say(
          "warning: the trace is not saved, because "
              + file
              + " cannot be written: "
              + SourceFiles.why(e));
      return null;
    }
  }

  private byte[] json(Report report) {
    var line = new ByteArrayOutputStream();
    try (JsonGenerator out = Json.generator(line)) {
      out.writeStartObject();
      out.writeStringProperty("file", report.protocol().place().source().name());
      out.writeStringProperty("verdict", report.verdict().toString());
      if (report.survey() instanceof Survey survey) {
        survey.figures().forEach(out::writeNumberProperty);
        out.writeBooleanProperty("monotonic", survey.monotonic());
      }
      out.writeNumberProperty(report.survey() == null ? "states" : "explored", report.states());
      if (report.simulated()) {
        out.writeNumberProperty("runs", report.runs());
      }
      out.writeArrayPropertyStart("faults");
      for (Fault fault : report.faults()) {
        out.writeStartObject();
        out.writeStringProperty("kind", fault.kind());
        out.writeStringProperty(
            "agent", fault.headline().agent() instanceof AgentName agent ? agent.asText() : null);
        where(fault.headline(), out);
        out.writeStringProperty(
            "trace", save(fault, report) instanceof Path trace ? trace.toString() : null);
        Json.write(Term.of(fault.steps()), out.writeName("steps"));
        Json.write(Term.of(fault.needs()), out.writeName("needs"));
        out.writeEndObject();
      }
      out.writeEndArray();
      out.writeArrayPropertyStart("warnings");
      for (Diagnostic warning : report.warnings()) {
        out.writeStartObject();
        out.writeStringProperty("kind", warning.kind());
        where(warning, out);
        out.writeEndObject();
      }
      out.writeEndArray();
      if (report.gap() instanceof Diagnostic gap) {
        out.writeStringProperty(
            "reason",
            gap.headline()
                + gap.notes().stream().map("\n  "::concat).collect(Collectors.joining()));
      }
      out.writeEndObject();
      out.writeRaw('\n');
    }
    return line.toByteArray();
  }

  private static void where(Diagnostic diagnostic, JsonGenerator out) {
    Json.write(
        Term.of(diagnostic.place() instanceof Span place ? place.line() : null),
        out.writeName("line"));
    out.writeStringProperty("message", diagnostic.message());
  }
}

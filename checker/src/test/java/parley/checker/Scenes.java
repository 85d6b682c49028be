package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import parley.checker.search.Search;
import parley.checker.trace.Replay;
import parley.checker.trace.Story;
import parley.checker.trace.TraceFile;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Source;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.scenes.Scene;

/** Shorthands for tests. */
final class Scenes {
  static final Path CASES = Path.of("../runtime/src/test/resources/cases");

  static final Search.Goal EVERYTHING =
      new Search.Goal() {
        @Override
        public boolean wants(String kind) {
          return true;
        }

        @Override
        public boolean isMetBy(Set<String> kinds) {
          return false;
        }
      };

  private Scenes() {}

  static Scene compile(String text) {
    return Scene.compile(new Source("t.map", text));
  }

  /** A scene of two agents, !A and !B, each with one clause, after some declarations. */
  static Scene pair(String declarations, String a, String b) {
    return compile(
        declarations
            + "\nT[{%a, %b}, {!A, !B},\nagent(!A, %a) = "
            + a
            + "\nagent(!B, %b) = "
            + b
            + "\n]");
  }

  static List<String> kinds(Report report) {
    return report.faults().stream().map(Fault::kind).sorted().toList();
  }

  /** The verdict, with the kinds of fault in place of {@code faulty}, and then those of warning. */
  static String outcome(Report report) {
    var words =
        new ArrayList<>(
            report.faults().isEmpty() ? List.of(report.verdict().toString()) : kinds(report));
    report.warnings().stream().map(Diagnostic::kind).distinct().forEach(words::add);
    return String.join(" ", words);
  }

  static List<String> kinds(Outcome outcome) {
    return Story.faults(new Ending(outcome.status(), outcome.unread(), outcome.diagnostics()));
  }

  /** Saves the trace of each fault as text, reads it back, and sees the runtime meet that fault. */
  static Report replayed(Report report, Parley parley) throws InterruptedException {
    for (Fault fault : report.faults()) {
      var file =
          new TraceFile(
              new Source("t.trace", TraceFile.write(fault.story().trace(), report.protocol())));
      Outcome outcome =
          parley
              .setUp(new Replay(report.protocol(), file.story(report.protocol())))
              .start()
              .await();
      assertThat(kinds(outcome)).as("%s", fault).contains(fault.kind());
    }
    return report;
  }
}

package parley.journal;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.binary.Seal;
import parley.kernel.binary.Unpacker;
import parley.runtime.Outcome;

/** The stored form of an outcome. Of each diagnostic's source it keeps the lines that are shown. */
final class Summaries {
  private static final String FORMAT = "outcome 1";

  record Summary(Outcome outcome, boolean stalled) {}

  private Summaries() {}

  static byte[] write(Outcome outcome, boolean stalled) {
    return Seal.write(
        FORMAT,
        out -> {
          out.word(outcome.status().name())
              .number(outcome.messages())
              .number(outcome.results().size());
          outcome.results().forEach((name, value) -> out.word(name).term(value));
          out.number(outcome.unread())
              .term(Term.of(outcome.diagnostics().stream().map(Summaries::term).toList()));
          out.number(stalled ? 1 : 0);
        });
  }

  static Summary read(byte[] stored) {
    Unpacker in = Seal.open(FORMAT, stored);
    Status status = Status.valueOf(in.word());
    long messages = in.number();
    var results = new LinkedHashMap<String, Term>();
    for (long left = in.number(); left > 0; left--) {
      results.put(in.word(), in.term());
    }
    return new Summary(
        new Outcome(
            status,
            messages,
            results,
            in.number(),
            in.term().asList().stream().map(Summaries::diagnostic).toList()),
        in.number() != 0);
  }

  private static Term term(Diagnostic it) {
    var fields =
        new HashMap<String, Object>(
            Map.of(
                "kind",
                it.kind(),
                "message",
                Notation.clip(it.message(), 10_000),
                "notes",
                it.notes()));
    if (it.agent() instanceof AgentName agent) {
      fields.put("agent", agent);
    }
    if (it.place() instanceof Span place) {
      Source source = place.source();
      int start = source.lineStart(place.line());
      String line = source.text().substring(start, source.lineStart(place.line() + 1));
      fields.put(
          "place",
          List.of(
              source.name(),
              place.line(),
              line,
              place.start() - start,
              Math.min(place.end() - start, line.length())));
    }
    return Term.of(fields);
  }

  private static Diagnostic diagnostic(Term it) {
    return new Diagnostic(
        it.field("kind").asText(),
        it.asMap().get("place") instanceof Term place ? span(place.asList()) : null,
        it.field("message").asText(),
        it.field("notes").asList().stream().map(Term::asText).toList(),
        (AgentName) it.asMap().get("agent"));
  }

  private static Span span(List<Term> parts) {
    int before = (int) parts.get(1).asLong() - 1;
    return new Source(parts.getFirst().asText(), "\n".repeat(before) + parts.get(2).asText())
        .span(before + (int) parts.get(3).asLong(), before + (int) parts.get(4).asLong());
  }
}

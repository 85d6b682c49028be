package parley.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.checker.Checker;
import parley.checker.Fault;
import parley.checker.Report;
import parley.checker.Verdict;
import parley.checker.search.Limit;
import parley.drawing.Format;
import parley.drawing.SequenceChart;
import parley.drawing.StateDiagram;
import parley.host.Languages;
import parley.journal.Forms;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.LimitException;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Protocol;
import parley.kernel.RecordTerm;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.runtime.Schemas;

/**
 * The protocols that are hosted, with their verdicts and pictures; and the check of a text that is
 * being edited.
 */
final class ProtocolsApi {
  /** The characters of a text that is checked. */
  private static final int TEXT = 200_000;

  private final Map<String, Offer> offers;

  /** A check or a layout takes a whole core. */
  private final Semaphore heavy = new Semaphore(1, true);

  ProtocolsApi(Map<String, Offer> offers) {
    this.offers = offers;
  }

  void list(Call call) {
    var sight = new Sight(call, offers);
    call.reply(
        200,
        Forms.record(
            "protocols",
            offers.values().stream()
                .filter(it -> sight.sees(it.name()))
                .map(ProtocolsApi::brief)
                .toList()));
  }

  private static RecordTerm brief(Offer offer) {
    Report report = offer.report();
    return Forms.record(
        "name",
        offer.name(),
        "verdict",
        report == null ? "invalid" : report.verdict().toString(),
        "proved",
        report != null && report.verdict() == Verdict.OK,
        "refused",
        offer.isRefused(),
        "roles",
        offer.roles(),
        "inputs",
        offer.protocol() instanceof Protocol protocol ? inputs(protocol) : List.of());
  }

  private static List<RecordTerm> inputs(Protocol protocol) {
    return protocol.inputs().stream()
        .map(it ->
            Forms.record(
                "name",
                it.name(),
                "doc",
                it.doc(),
                "range",
                it.type().toString(),
                "schema",
                Schemas.of(it.type(), protocol.cast())))
        .toList();
  }

  void read(Call call) throws InterruptedException {
    if (!(offers.get(Name.normal(call.http().pathParam("name"))) instanceof Offer offer)
        || !new Sight(call, offers).sees(offer.name())) {
      throw new Problem(404, "there is no such protocol");
    }
    RecordTerm all =
        offer.report() instanceof Report report
            ? alone(() -> details(report))
            : Forms.record("report", offer.errors());
    for (var field : brief(offer).asMap().entrySet()) {
      all = all.with(field.getKey(), field.getValue());
    }
    call.reply(200, all);
  }

  void check(Call call) throws InterruptedException {
    call.requireOwner();
    Map<String, Term> fields = call.fields("source", "kind");
    String text = Call.text(fields, "source");
    String kind = Call.field(fields, "kind", Term::asText, "scene");
    if (!List.of("scene", "machine").contains(kind)) {
      throw new Problem(400, "kind must be scene or machine");
    } else if (text.length() > TEXT) {
      throw new Problem(
          413, "the source is longer than the limit of " + Notation.count(TEXT, "character"));
    }
    call.reply(
        200,
        alone(() -> check(new Source(kind.equals("scene") ? "draft.map" : "draft.cm", text)))
            .without("source"));
  }

  private static RecordTerm check(Source source) {
    try {
      return details(
          Checker.of(Languages.compile(source, Map.of()))
              .limit(Duration.ofSeconds(3))
              .limit(Limit.MEMORY, Math.max(1, Runtime.getRuntime().maxMemory() >> 23))
              .check());
    } catch (BadInputException e) {
      return Forms.record(
          "verdict",
          "invalid",
          "report",
          e.getMessage(),
          "diagnostics",
          located(e.diagnostics().stream()));
    }
  }

  private static RecordTerm details(Report report) {
    Explorable protocol = report.protocol();
    Optional<Fault> fault = report.faults().stream().filter(Fault::hasRun).findFirst();
    return Forms.record(
        "verdict", report.verdict().toString(),
        "kind", Languages.isMachine(protocol.place().source().name()) ? "machine" : "scene",
        "source", protocol.place().source().text(),
        "report", withoutFolder(report.toString(), protocol.place().source()),
        "diagnostics",
            located(
                Stream.of(
                        report.faults().stream().map(Fault::headline).toList(),
                        report.warnings(),
                        protocol.warnings())
                    .flatMap(List::stream)
                    .distinct()),
        "diagram",
            picture(() -> new StateDiagram(protocol.name(), protocol.outlines()).draw(Format.SVG)),
        "counterexample",
            fault
                .map(it -> picture(() -> SequenceChart.of(protocol, it.story()).draw(Format.SVG)))
                .orElse(null));
  }

  /** Where the server keeps its files is no client's business. */
  private static String withoutFolder(String report, Source source) {
    return report.replace(source.name(), Path.of(source.name()).toFile().getName());
  }

  /** A picture, or null if it would be too large. */
  private static @Nullable String picture(Supplier<String> drawing) {
    try {
      return drawing.get();
    } catch (LimitException | BadInputException tooLarge) {
      return null;
    }
  }

  private static List<RecordTerm> located(Stream<Diagnostic> diagnostics) {
    return diagnostics
        .map(it ->
            Forms.record(
                "kind",
                it.kind(),
                "message",
                it.message(),
                "notes",
                it.notes(),
                "line",
                it.place() instanceof Span place ? place.line() : null,
                "column",
                it.place() instanceof Span place ? place.column() : null))
        .toList();
  }

  private RecordTerm alone(Supplier<RecordTerm> work) throws InterruptedException {
    if (!heavy.tryAcquire(10, TimeUnit.SECONDS)) {
      throw new Problem(429, "the server is checking other protocols");
    }
    // A virtual thread that never blocks would keep other requests from its core.
    var done = new CompletableFuture<RecordTerm>();
    try {
      return done.completeAsync(work, task -> Thread.ofPlatform().daemon().start(task)).join();
    } finally {
      heavy.release();
    }
  }
}

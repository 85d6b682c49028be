package parley.server;

import io.javalin.http.Context;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.journal.Entry;
import parley.journal.Journal;
import parley.journal.Standing;

/**
 * OpenTelemetry spans, for each request and each event. Nothing is sent unless the standard
 * variables name a collector, and no span holds a value that a user has sent.
 */
final class Spans implements Journal.Listener, AutoCloseable {
  private static final TextMapGetter<Context> HEADERS =
      new TextMapGetter<>() {
        @Override
        @SuppressWarnings("deprecation") // It must still be implemented.
        public Iterable<String> keys(Context http) {
          return http.headerMap().keySet();
        }

        @Override
        public @Nullable String get(@Nullable Context http, String name) {
          return http == null ? null : http.header(name);
        }
      };

  private final boolean on =
      Stream.of("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
          .anyMatch(System.getenv()::containsKey);
  private final OpenTelemetry telemetry = on ? configured() : OpenTelemetry.noop();
  private final Tracer tracer = telemetry.getTracer("parley");

  private static OpenTelemetry configured() {
    return AutoConfiguredOpenTelemetrySdk.builder()
        .addPropertiesSupplier(() ->
            Map.of(
                "otel.service.name",
                "parley",
                "otel.exporter.otlp.protocol",
                "http/protobuf",
                "otel.metrics.exporter",
                "none",
                "otel.logs.exporter",
                "none"))
        .disableShutdownHook()
        .build()
        .getOpenTelemetrySdk();
  }

  /** Starts the span of a request, within its client's trace. */
  Span begin(String route, Context http) {
    if (!on) {
      return Span.getInvalid();
    }
    return tracer
        .spanBuilder(route)
        .setSpanKind(SpanKind.SERVER)
        .setParent(
            telemetry
                .getPropagators()
                .getTextMapPropagator()
                .extract(io.opentelemetry.context.Context.root(), http, HEADERS))
        .setAttribute("http.request.method", http.req().getMethod())
        .setAttribute("http.route", route.substring(route.indexOf(' ') + 1))
        .startSpan();
  }

  static void end(Span span, int status) {
    span.setAttribute("http.response.status_code", status)
        .setStatus(status >= 500 ? StatusCode.ERROR : StatusCode.UNSET)
        .end();
  }

  /** The span of an event lasts from when it came until it is committed. */
  @Override
  public void committed(Standing standing, List<Entry> entries) {
    for (Entry entry : on ? entries : List.<Entry>of()) {
      tracer
          .spanBuilder(
              "parley " + entry.event().getClass().getSimpleName().toLowerCase(Locale.ROOT))
          .setStartTimestamp(Instant.ofEpochMilli(entry.time()))
          .setAttribute("parley.conversation", standing.id())
          .setAttribute("parley.protocol", standing.protocol())
          .setAttribute("parley.status", standing.phase().toString())
          .setAttribute("parley.event", entry.number())
          .startSpan()
          .end();
    }
  }

  @Override
  public void close() {
    if (telemetry instanceof io.opentelemetry.sdk.OpenTelemetrySdk sdk) {
      sdk.close();
    }
  }
}

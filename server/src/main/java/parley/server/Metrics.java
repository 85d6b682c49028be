package parley.server;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import parley.journal.Effect;
import parley.journal.Entry;
import parley.journal.Event;
import parley.journal.Journal;
import parley.journal.JournalException;
import parley.journal.Phase;
import parley.journal.Standing;

/** The metrics, in Prometheus's format. None is labelled with what a client has sent. */
final class Metrics implements Journal.Listener {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Counter events = registry.counter("parley.events");
  private final Counter messages = registry.counter("parley.messages");
  private final Counter questions = registry.counter("parley.questions");
  private final Counter breaks = registry.counter("parley.breaks");
  private final Journal journal;
  private volatile Map<Phase, Long> counts = Map.of();

  Metrics(Journal journal) {
    this.journal = journal;
    for (Phase phase : Phase.values()) {
      Gauge.builder("parley.conversations", () -> counts.getOrDefault(phase, 0L))
          .tag("status", phase.toString())
          .register(registry);
    }
    Gauge.builder("parley.in.memory", journal::inMemory).register(registry);
    Gauge.builder("parley.journal.up", () -> journal.trouble() == null ? 1 : 0).register(registry);
    new JvmMemoryMetrics().bindTo(registry);
  }

  @Override
  public void committed(Standing standing, List<Entry> entries) {
    events.increment(entries.size());
    for (Entry entry : entries) {
      breaks.increment(entry.event() instanceof Event.Broke ? 1 : 0);
      messages.increment(
          (double) entry.effects().stream().filter(Effect.Sent.class::isInstance).count());
      questions.increment(
          (double) entry.effects().stream().filter(Effect.Asked.class::isInstance).count());
    }
  }

  void served(String route, int status, long nanos) {
    registry
        .timer("parley.requests", "route", route, "status", Integer.toString(status))
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  void scrape(Call call) {
    try {
      counts = journal.archive().counts();
    } catch (JournalException down) {
      // The last counts stand, and parley_journal_up says why.
    }
    call.http().contentType("text/plain; version=0.0.4; charset=utf-8").result(registry.scrape());
  }
}

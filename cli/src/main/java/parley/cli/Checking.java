package parley.cli;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.checker.Checker;
import parley.checker.Report;
import parley.checker.search.Limit;
import parley.kernel.Limits;
import parley.kernel.Spelling;
import picocli.CommandLine.Model.OptionSpec;

/** The options that bound a check, and the showing and stopping of one that is long. */
final class Checking {
  final OptionSpec limits;
  private final Console console;
  private volatile @Nullable Checker running;
  private volatile boolean stopped;

  Checking(Usage usage, Console console) {
    this.console = console;
    this.limits =
        usage.repeated(
            "--limit",
            "KIND=N",
            "Limit a check's states (10,000,000), time (1m), memory (in MB, up to half the heap), mailbox (16), values (200,000), choices (100,000) or steps (100,000).");
  }

  /** The limits that were given. */
  Map<Limit, Long> limits() {
    var given = new EnumMap<Limit, Long>(Limit.class);
    for (Setting it : Setting.pairs(limits)) {
      Limit limit =
          Stream.of(Limit.values())
              .filter(known -> known.toString().equals(it.name()))
              .findFirst()
              .orElseThrow(() ->
                  it.refusal(
                      "there is no limit named `" + it.name() + "`",
                      Spelling.suggestOrList(it.name(), List.of(Limit.values()))));
      given.put(limit, limit == Limit.TIME ? millis(it) : it.whole(1, Long.MAX_VALUE));
    }
    return given;
  }

  /** A duration, or a bare number of seconds. */
  private static long millis(Setting setting) {
    return Math.max(
        1,
        setting.text().strip().matches("[0-9]+")
            ? 1000 * setting.whole(1, Limits.DURATION / 1000)
            : setting.millis("limit"));
  }

  /** While the result is open, a signal stops the check, and waits for its report. */
  Signals stoppable() {
    return new Signals(this::stop, Duration.ofSeconds(10));
  }

  /** Sets the limits, and shows progress in some unit while the work is done. */
  Report perform(Checker checker, String unit, Function<Checker, Report> work) {
    limits().forEach(checker::limit);
    running = checker;
    if (stopped) {
      checker.stop();
    }
    try (var progress = new Progress(console, unit)) {
      return work.apply(checker.progress(progress));
    }
  }

  boolean isStopped() {
    return stopped;
  }

  private void stop() {
    stopped = true;
    if (running instanceof Checker checker) {
      checker.stop();
    }
  }
}

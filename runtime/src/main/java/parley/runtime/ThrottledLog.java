package parley.runtime;

import java.util.function.Consumer;

/** Passes on only so many lines in each while, so that a noisy source cannot flood the log. */
public final class ThrottledLog implements Consumer<String> {
  private static final int LINES = 100;
  private static final long WINDOW_NANOS = 10_000_000_000L;

  private final Consumer<String> log;
  private final String prefix;
  private long windowStart = System.nanoTime();
  private long count;

  /** Puts a prefix before each line. */
  public ThrottledLog(Consumer<String> log, String prefix) {
    this.log = log;
    this.prefix = prefix;
  }

  @Override
  public void accept(String line) {
    long number = next();
    if (number <= LINES) {
      log.accept(prefix + line);
    } else if (number == LINES + 1) {
      log.accept(prefix + "(over " + LINES + " lines in 10s; the rest of those are left out)");
    }
  }

  private synchronized long next() {
    long now = System.nanoTime();
    if (now - windowStart > WINDOW_NANOS) {
      windowStart = now;
      count = 0;
    }
    return ++count;
  }
}

package parley.cli;

import java.util.function.LongConsumer;
import parley.kernel.Notation;

/** A line on the terminal that says how far a long check has come. It is wiped when that ends. */
final class Progress implements LongConsumer, AutoCloseable {
  private static final long EVERY = 500_000_000;
  private static final String WIPE = "\r\033[K";

  private final Console console;
  private final String noun;
  private final long start = System.nanoTime();
  private long shown = start;

  Progress(Console console, String noun) {
    this.console = console;
    this.noun = noun;
  }

  @Override
  public void accept(long count) {
    long now = console.watched ? System.nanoTime() : start;
    if (now - shown >= EVERY) {
      shown = now;
      console.err.print(
          WIPE
              + Notation.count(count, noun)
              + " in "
              + (now - start) / 1_000_000_000
              + "s; Ctrl-C stops");
      console.err.flush();
    }
  }

  @Override
  public void close() {
    if (shown != start) {
      console.err.print(WIPE);
      console.err.flush();
    }
  }
}

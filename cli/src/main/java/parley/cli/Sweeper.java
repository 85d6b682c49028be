package parley.cli;

import java.time.Duration;

/**
 * Keeps the heap in proportion to what is alive. Messages that wait in a queue outlive the young
 * generation, and the JVM would let them fill a quarter of the machine's memory before it
 * collected.
 */
final class Sweeper {
  private static final long SLACK = 128 << 20;
  private static final Duration PERIOD = Duration.ofMillis(250);

  private Sweeper() {}

  static void start() {
    Thread.ofPlatform().name("parley-sweeper").daemon().start(Sweeper::sweep);
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static void sweep() {
    try {
      for (long alive = 0; ; Thread.sleep(PERIOD)) {
        if (used() > alive + alive / 2 + SLACK) {
          System.gc();
          alive = used();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

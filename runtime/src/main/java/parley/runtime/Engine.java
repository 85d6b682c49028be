package parley.runtime;

import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import parley.host.Heap;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Thrown;
import parley.runtime.cell.RealClock;
import parley.runtime.cell.Register;
import parley.runtime.cell.Scheduler;
import parley.runtime.process.Secrets;

/** What all the cells of one runtime share. */
final class Engine {
  /** How many agents may be alive at once, in conversations and as residents. */
  static final long AGENTS = 20_000_000;

  static final String HEAP_ADVICE = "run fewer conversations at once, or raise -Xmx";

  /** How many agents may be added between two looks at the heap. */
  private static final int LOOK_EVERY = 8192;

  /** How long closing waits for cells whose callbacks do not return. */
  private static final long PATIENCE_NANOS = 10_000_000_000L;

  final Scheduler scheduler;
  final RealClock clock = new RealClock();
  final Register register = new Register();
  final BackPressure backPressure = new BackPressure();
  final Knots knots = new Knots();
  final Heap heap = new Heap();
  final Consumer<String> log;

  /** For notices that a busy runtime could otherwise repeat without end. */
  final ThrottledLog notices;

  /** For what the players of machines print. */
  final AgentLog playersLog;

  private final AtomicLong alive = new AtomicLong();
  private final AtomicLong started = new AtomicLong();

  /** The time, then 60 random bits: what keeps ids apart from those of every other run. */
  final String idPrefix =
      digits(System.currentTimeMillis(), 9) + digits(ThreadLocalRandom.current().nextLong(), 12);

  Engine(int threads, Consumer<String> log) {
    this.scheduler = new Scheduler(threads);
    this.log =
        line -> {
          try {
            log.accept(Secrets.hide(line));
          } catch (Throwable e) {
            reportBug(e);
          }
        };
    this.playersLog = new AgentLog(this.log);
    this.notices = new ThrottledLog(this.log, "");
  }

  /** Shows a stack trace as an uncaught exception would, but lets the thread live. */
  static void reportBug(Throwable bug) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, bug);
  }

  private static String digits(long bits, int length) {
    long padded = (1L << (5 * length)) | (bits & ((1L << (5 * length)) - 1));
    return Long.toString(padded, 32).substring(1).toUpperCase(Locale.ROOT);
  }

  long nextSerial() {
    return started.incrementAndGet();
  }

  String conversationId(long serial) {
    return idPrefix + serial;
  }

  /** Counts the agents of a new cell, which must {@link #leave} when it ends. */
  void enter(int agents) {
    long now = alive.addAndGet(agents);
    boolean crowded = now / LOOK_EVERY != (now - agents) / LOOK_EVERY && heap.isNearlyFull();
    if (now > AGENTS || crowded || register.isClosed()) {
      leave(agents);
      checkOpen();
      throw new LimitException(
          crowded
              ? "the Java heap is nearly full, with "
                  + Limits.show(now - agents)
                  + " agents alive; "
                  + HEAP_ADVICE
              : "more agents would be alive at once than the limit of " + Limits.show(AGENTS));
    }
  }

  void leave(int agents) {
    alive.addAndGet(-agents);
  }

  void checkOpen() {
    if (register.isClosed()) {
      throw new IllegalStateException("this runtime is closed");
    }
  }

  /** Runs a user's callback, which must not take a worker down with it. */
  void guarded(String what, Runnable callback) {
    try {
      callback.run();
    } catch (Throwable e) {
      notices.accept(what + " threw " + Thrown.describe(e));
    }
  }

  void close() {
    long start = System.nanoTime();
    BooleanSupplier pause =
        () -> {
          LockSupport.parkNanos(100_000);
          return System.nanoTime() - start < PATIENCE_NANOS;
        };
    register.close(pause);
    while (alive.get() > 0 && pause.getAsBoolean()) {}
    if (alive.get() > 0) {
      log.accept("closing has waited 10s, and leaves a handler or watcher running");
    }
    scheduler.stop();
    clock.stop();
  }
}

package parley.benchmarks;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/** A sender that keeps so many batches on their way, and sends another for each acknowledgement. */
final class Window {
  private final int batches;
  private final Semaphore done = new Semaphore(0);
  private int sent;
  private int acknowledged;

  Window(int batches) {
    this.batches = batches;
  }

  /** Takes the start of a sample, or else an acknowledgement. */
  void refill(boolean start, IntConsumer send) {
    sent = start ? 0 : sent;
    acknowledged = start ? 0 : acknowledged + ParleyRemoting.BATCH;
    while (sent
        < Math.min(ParleyRemoting.MESSAGES, acknowledged + batches * ParleyRemoting.BATCH)) {
      send.accept(sent++);
    }
    if (acknowledged == ParleyRemoting.MESSAGES) {
      done.release();
    }
  }

  void await() throws InterruptedException {
    Sampling.check(done.tryAcquire(120, TimeUnit.SECONDS), "timed out");
  }
}

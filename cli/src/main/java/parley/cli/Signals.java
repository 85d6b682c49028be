package parley.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While it is open, Ctrl-C and SIGTERM stop the work, and hold the process until it has reported.
 */
final class Signals implements AutoCloseable {
  private final CountDownLatch reported = new CountDownLatch(1);
  private final Thread hook;

  private volatile boolean isNormalEnd;

  Signals(Runnable stop, Duration patience) {
    hook =
        new Thread(
            () -> {
              // Stopping may wait for output, which a reader that has stopped reading blocks for
              // ever.
              Thread.ofPlatform().daemon().start(stop);
              try {
                if (reported.await(patience.toMillis(), TimeUnit.MILLISECONDS) && isNormalEnd) {
                  Runtime.getRuntime().halt(ExitStatus.OK);
                }
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            },
            "parley-signal");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Says that a signal is how this command is meant to end, so that its status is then 0. */
  Signals asNormalEnd() {
    isNormalEnd = true;
    return this;
  }

  @Override
  public void close() {
    reported.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and now lets the process end.
    }
  }
}

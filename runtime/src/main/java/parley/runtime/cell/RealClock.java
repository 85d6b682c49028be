package parley.runtime.cell;

import org.jspecify.annotations.Nullable;

/** Milliseconds since 1970, which never go back, and one thread that rings alarms. */
public final class RealClock implements Clock {
  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private final AlarmHeap alarms = new AlarmHeap();
  private boolean started;
  private boolean stopped;

  /** When the thread will next look. Only an earlier alarm need wake it. */
  private long looksAt = Long.MAX_VALUE;

  public RealClock() {}

  @Override
  public long now() {
    return startMillis + (System.nanoTime() - startNanos) / 1_000_000;
  }

  @Override
  public long after(long millis) {
    // Part of the present millisecond is gone already.
    return now() + millis + 1;
  }

  @Override
  public synchronized void set(Alarm alarm) {
    alarms.add(alarm);
    if (!started) {
      started = true;
      Thread.ofPlatform().name("parley-timers").daemon().start(this::ringAll);
    } else if (alarm.at < looksAt) {
      looksAt = alarm.at;
      notifyAll();
    }
  }

  @Override
  public synchronized void cancel(Alarm alarm) {
    alarm.cancelled = true;
    alarms.remove(alarm);
  }

  public synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  private void ringAll() {
    for (Alarm next; (next = awaitDue()) != null; ) {
      Alarm due = next;
      due.cell()
          .post(
              Mail.of(() -> {
                if (!due.cancelled) {
                  due.ring();
                }
              }));
    }
  }

  private synchronized @Nullable Alarm awaitDue() {
    while (!stopped) {
      Alarm earliest = alarms.earliest();
      long now = now();
      if (earliest != null && earliest.at <= now) {
        alarms.remove(earliest);
        return earliest;
      }
      // With no alarm left it keeps its appointment, so that a busy run of short waits with long
      // timeouts does not wake it for each one.
      looksAt = earliest != null ? earliest.at : looksAt > now ? looksAt : Long.MAX_VALUE;
      try {
        wait(looksAt - now);
      } catch (InterruptedException e) {
        return null;
      }
    }
    return null;
  }
}

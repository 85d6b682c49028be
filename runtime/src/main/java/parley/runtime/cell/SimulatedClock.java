package parley.runtime.cell;

import org.jspecify.annotations.Nullable;

/**
 * The private time of one cell. It starts at 0 and leaps to the next alarm, except while the cell
 * waits for something real with an alarm set: then it passes as it really does.
 */
public final class SimulatedClock implements Clock {
  private final AlarmHeap alarms = new AlarmHeap();
  private final RealClock real;
  private long now;
  private @Nullable Alarm realAlarm;
  private long realSince;

  public SimulatedClock(RealClock real) {
    this.real = real;
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public long after(long millis) {
    return now + millis;
  }

  @Override
  public void set(Alarm alarm) {
    alarms.add(alarm);
  }

  @Override
  public void cancel(Alarm alarm) {
    alarms.remove(alarm);
  }

  /** Lets one millisecond pass, so that a cell that is never idle still meets its alarms. */
  public void tick() {
    now++;
    while (alarms.earliest() instanceof Alarm next && next.at <= now) {
      leap();
    }
  }

  /** Leaps to the next alarm and rings it. False if there is none. */
  public boolean leap() {
    Alarm next = alarms.earliest();
    if (next != null) {
      now = Math.max(now, next.at);
      alarms.remove(next);
      next.ring();
    }
    return next != null;
  }

  /** Rings the next alarm if it is due, and says so. Otherwise lets real time pass toward it. */
  public boolean waitReally() {
    Alarm next = alarms.earliest();
    if (next != null && next.at > now) {
      realSince = real.now();
      realAlarm = Alarm.of(real.after(next.at - now), next.cell(), () -> {});
      real.set(realAlarm);
      return false;
    }
    return leap();
  }

  /** The cell is awake again: counts the real time that it has waited, up to the next alarm. */
  public void resume() {
    if (realAlarm != null) {
      real.cancel(realAlarm);
      realAlarm = null;
      if (alarms.earliest() instanceof Alarm next) {
        now = Math.min(next.at, now + real.now() - realSince);
      }
    }
  }
}

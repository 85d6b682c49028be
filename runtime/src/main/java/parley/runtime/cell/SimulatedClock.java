package parley.runtime.cell;

import org.jspecify.annotations.Nullable;

/**
 * The private time of one cell. It starts at 0 and leaps to the next alarm, except while the cell
 * waits for something real: then the alarm takes as long to come as it really would.
 */
@SuppressWarnings("ReferenceEquality") // An alarm is its identity.
public final class SimulatedClock implements Clock {
  private final AlarmHeap alarms = new AlarmHeap();
  private final RealClock real;
  private long now;
  private @Nullable Alarm realAlarm;
  private @Nullable Alarm standsFor;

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
    if (alarm == standsFor) {
      forgetRealAlarm();
    }
  }

  /** Lets one millisecond pass, so that a cell that is never idle still meets its alarms. */
  public void tick() {
    now++;
    for (Alarm next; (next = alarms.earliest()) != null && next.at <= now; ) {
      reach(next);
    }
  }

  /** Leaps to the next alarm and rings it. False if there is none. */
  public boolean leap() {
    Alarm next = alarms.earliest();
    if (next != null) {
      reach(next);
    }
    return next != null;
  }

  /** Lets the next alarm come in real time. */
  public void waitReally() {
    Alarm next = alarms.earliest();
    if (next != null && next != standsFor) {
      forgetRealAlarm();
      standsFor = next;
      realAlarm = Alarm.of(real.after(next.at - now), next.cell(), this::leap);
      real.set(realAlarm);
    }
  }

  private void reach(Alarm alarm) {
    now = Math.max(now, alarm.at);
    cancel(alarm);
    alarm.ring();
  }

  private void forgetRealAlarm() {
    if (realAlarm != null) {
      real.cancel(realAlarm);
    }
    realAlarm = null;
    standsFor = null;
  }
}

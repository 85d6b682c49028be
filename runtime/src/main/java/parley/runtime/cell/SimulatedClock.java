package parley.runtime.cell;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The private time of one cell, which passes only when the cell lets it: by leaps to the next
 * alarm, by a journal's word, or as it really does while the cell waits for something real. Alarms
 * for one moment ring in the order in which they were set.
 */
public final class SimulatedClock implements Clock {
  private final NavigableMap<Long, SequencedSet<Alarm>> alarms = new TreeMap<>();
  private final @Nullable RealClock real;
  private long now;
  private @Nullable Alarm realAlarm;
  private long realSince;

  /** Starts at a moment. With no real clock, its owner does the real waiting. */
  public SimulatedClock(@Nullable RealClock real, long start) {
    this.real = real;
    this.now = start;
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
    alarms.computeIfAbsent(alarm.at, _ -> LinkedHashSet.newLinkedHashSet(1)).add(alarm);
  }

  @Override
  public void cancel(Alarm alarm) {
    alarms.computeIfPresent(
        alarm.at, (_, alike) -> alike.remove(alarm) && alike.isEmpty() ? null : alike);
  }

  /** The moment of the next alarm, or {@link Long#MAX_VALUE}. */
  public long due() {
    return alarms.isEmpty() ? Long.MAX_VALUE : alarms.firstKey();
  }

  /** The alarms, in the order in which they will ring. */
  public List<Alarm> alarms() {
    return alarms.values().stream().flatMap(Collection::stream).toList();
  }

  /** Lets time pass up to a moment, and rings the alarms that are then due. */
  public void passTo(long moment) {
    now = Math.max(now, moment);
    while (due() <= now) {
      leap();
    }
  }

  /** Leaps to the next alarm and rings it. False if there is none. */
  public boolean leap() {
    if (alarms.isEmpty()) {
      return false;
    }
    Alarm next = earliest();
    now = Math.max(now, next.at);
    cancel(next);
    next.ring();
    return true;
  }

  private Alarm earliest() {
    return Objects.requireNonNull(alarms.firstEntry()).getValue().getFirst();
  }

  /** Rings the next alarm if it is due, and says so. Otherwise lets real time pass toward it. */
  public boolean waitReally() {
    if (alarms.isEmpty() || due() <= now) {
      return leap();
    } else if (real != null) {
      realSince = real.now();
      realAlarm = Alarm.of(real.after(due() - now), earliest().cell(), () -> {});
      real.set(realAlarm);
    }
    return false;
  }

  /** The cell is awake again: counts the real time that it has waited, up to the next alarm. */
  public void resume() {
    if (real != null && realAlarm != null) {
      real.cancel(realAlarm);
      realAlarm = null;
      if (!alarms.isEmpty()) {
        now = Math.min(due(), now + real.now() - realSince);
      }
    }
  }
}

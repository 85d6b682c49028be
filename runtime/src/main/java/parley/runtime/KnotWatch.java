package parley.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.runtime.cell.Alarm;

/** Tells {@link Knots} when one live dialogue has come to a standstill. Only its thread calls. */
final class KnotWatch {
  /**
   * So long it must be still. A busy one pays for no search, and a ring can be given its first
   * input.
   */
  private static final long STILL_MILLIS = 2_000;

  private final DialogueDriver driver;
  private Knots.@Nullable Wait wait;
  private @Nullable Alarm alarm;

  /** It has moved since the alarm was set. */
  private boolean moved;

  KnotWatch(DialogueDriver driver) {
    this.driver = driver;
  }

  /** Why it can never move again, or null. */
  @Nullable String verdict() {
    return wait == null ? null : wait.verdict;
  }

  /** The dialogue has taken a turn, or has been told who a partner is. */
  void stir() {
    moved = true;
    if (alarm == null && !driver.outcome.isDone()) {
      close();
      arm();
    }
  }

  private void arm() {
    moved = false;
    alarm = Alarm.of(driver.after(STILL_MILLIS), driver.cell, this::look);
    driver.cell.engine.clock.set(alarm);
  }

  private void look() {
    alarm = null;
    if (moved) {
      arm();
    } else if (driver.partners.welcome != null && driver.live.isOpenToAnyone()) {
      return;
    } else if (driver.live.awaited() instanceof List<String> partners) {
      var awaited = new ArrayList<ResidentCell>();
      for (String partner : partners) {
        if (!(driver.partners.resident(partner) instanceof ResidentCell cell)) {
          return;
        }
        awaited.add(cell);
      }
      wait = new Knots.Wait(driver.cell, awaited, driver.waitingFor(), this::lasts);
      driver.cell.engine.knots.add(wait);
    }
  }

  private boolean lasts(Knots.Wait that) {
    return that.equals(wait) && !driver.live.canMove();
  }

  void close() {
    if (wait != null) {
      driver.cell.engine.knots.remove(wait);
      wait = null;
    }
    if (alarm != null) {
      driver.cell.engine.clock.cancel(alarm);
      alarm = null;
    }
  }
}

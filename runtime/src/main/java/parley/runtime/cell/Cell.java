package parley.runtime.cell;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The unit of scheduling. Its inbox is also its state: one atomic step both posts mail and finds
 * out whether the cell must be woken.
 */
public abstract class Cell {
  /** What a cell wants after a turn. */
  protected enum Then {
    /** Nothing, until there is mail. */
    REST,
    /** Another turn, after the other cells have had theirs. */
    AGAIN,
    /** Nothing, mail or not, until it is {@linkplain Scheduler#submit submitted} again. */
    SUSPEND
  }

  private static final Mail RESTING = Mail.of(() -> {});
  private static final VarHandle INBOX =
      ConstantBootstraps.fieldVarHandle(
          MethodHandles.lookup(), "inbox", VarHandle.class, Cell.class, Mail.class);

  /** The latest mail, which leads to the earlier; null if there is none; or {@link #RESTING}. */
  private volatile @Nullable Mail inbox;

  /** Its place in the {@link Register}, or -1. */
  int registered = -1;

  /** Makes a cell that is awake, and so must be submitted once. */
  protected Cell() {}

  protected abstract Scheduler scheduler();

  /** Does a bounded amount of work. */
  protected abstract Then turn();

  /** Asks it to end, from any thread, because the runtime is closing. */
  public abstract void shutDown();

  /** Adds mail, from any thread. Returns how much is now waiting to be collected. */
  @SuppressWarnings("ReferenceEquality")
  public final int post(Mail mail) {
    while (true) {
      Mail latest = inbox;
      mail.next = latest == RESTING ? null : latest;
      int place = latest == null ? 1 : latest.place + 1;
      mail.place = place;
      if (INBOX.compareAndSet(this, latest, mail)) {
        if (latest == RESTING) {
          scheduler().submit(this);
        }
        return place;
      }
    }
  }

  /** How much mail is waiting to be collected. */
  public final int waiting() {
    Mail latest = inbox;
    return latest == null ? 0 : latest.place;
  }

  /** Empties the inbox, during a turn. Returns the earliest mail, which leads to the rest. */
  protected final @Nullable Mail collect() {
    if (inbox == null) {
      return null;
    }
    Mail earliest = null;
    Mail mail = (Mail) INBOX.getAndSet(this, (Mail) null);
    while (mail != null) {
      Mail earlier = mail.next;
      mail.next = earliest;
      earliest = mail;
      mail = earlier;
    }
    return earliest;
  }

  /** Takes a turn, and says whether it needs another. */
  final boolean run() {
    Then then = turn();
    return then == Then.AGAIN
        || (then == Then.REST && !INBOX.compareAndSet(this, (Mail) null, RESTING));
  }
}

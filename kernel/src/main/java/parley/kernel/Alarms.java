package parley.kernel;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;

/** The timers of one behaviour, or of several that run as one. Tickets are used again. */
public final class Alarms {
  private final Map<Integer, Runnable> actions = new HashMap<>();
  private final Deque<Integer> free = new ArrayDeque<>();
  private int next;

  /** Takes the first ticket that no question has. */
  public Alarms(int firstTicket) {
    this.next = firstTicket;
  }

  /**
   * Sets a timer. Its action runs between two advances, so it should only take note. Returns what
   * withdraws it, which does nothing once it has fired.
   */
  public Timer set(long at, Runnable action, Effects effects) {
    int ticket = free.isEmpty() ? next++ : free.pop();
    effects.setTimer(ticket, at);
    return keep(ticket, action, effects::cancelTimer);
  }

  /**
   * Takes over a timer that the driver has already, as after a restore. Returns what withdraws it.
   */
  public Timer restore(int ticket, Runnable action, IntConsumer cancel) {
    next = Math.max(next, ticket + 1);
    return keep(ticket, action, cancel);
  }

  private Timer keep(int ticket, Runnable action, IntConsumer cancel) {
    actions.put(ticket, action);
    return new Timer(ticket, action, cancel);
  }

  /** A timer that has been set. To run it withdraws it. */
  public final class Timer implements Runnable {
    private final int ticket;
    private final Runnable action;
    private final IntConsumer cancel;

    private Timer(int ticket, Runnable action, IntConsumer cancel) {
      this.ticket = ticket;
      this.action = action;
      this.cancel = cancel;
    }

    /** Its ticket, or -1 once it has fired or been withdrawn. */
    public int ticket() {
      return action.equals(actions.get(ticket)) ? ticket : -1;
    }

    @Override
    public void run() {
      if (actions.remove(ticket, action)) {
        cancel.accept(ticket);
        free.push(ticket);
      }
    }
  }

  /** Runs the action of a timer that is due. */
  public void fired(int ticket) {
    free.push(ticket);
    Objects.requireNonNull(actions.remove(ticket)).run();
  }

  /** Whether no timer is set. */
  public boolean isEmpty() {
    return actions.isEmpty();
  }
}

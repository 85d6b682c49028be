package parley.runtime.cell;

/** Something that a cell does at a moment, unless it cancels it first. */
public abstract class Alarm {
  /** When it rings. */
  public final long at;

  /** Its place in an {@link AlarmHeap}, or -1. */
  int index = -1;

  /** Only the cell touches this. It settles the race between ringing and cancelling. */
  boolean cancelled;

  protected Alarm(long at) {
    this.at = at;
  }

  protected abstract Cell cell();

  /** Runs on the thread that owns the cell. */
  protected abstract void ring();

  /** An alarm that runs an action. */
  public static Alarm of(long at, Cell cell, Runnable action) {
    return new Alarm(at) {
      @Override
      protected Cell cell() {
        return cell;
      }

      @Override
      protected void ring() {
        action.run();
      }
    };
  }
}

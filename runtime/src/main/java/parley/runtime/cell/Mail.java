package parley.runtime.cell;

import org.jspecify.annotations.Nullable;

/** Something for a cell to deal with on its own thread. Each is posted once. */
public abstract class Mail {
  @Nullable Mail next;

  /** How many were waiting in the inbox once this had joined them. */
  int place;

  protected Mail() {}

  /** Runs on the thread that owns the cell. */
  public abstract void open();

  /** The mail that was posted after this and collected with it. */
  public final @Nullable Mail following() {
    return next;
  }

  /** Mail that runs an action. */
  public static Mail of(Runnable action) {
    return new Mail() {
      @Override
      public void open() {
        action.run();
      }
    };
  }
}

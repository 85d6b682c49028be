package parley.runtime.cell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The cells that closing the runtime must reach, because they may never wake by themselves. */
public final class Register {
  private static final int AHEAD = 4096;

  private final List<Cell> cells = new ArrayList<>();
  private volatile boolean closed;

  public Register() {}

  public boolean isClosed() {
    return closed;
  }

  /** Lists a cell, unless it is listed. If it is too late for that, shuts the cell down. */
  public void add(Cell cell) {
    // Others only ever move a listed cell to another place, so its owner can trust the sign.
    if (cell.registered >= 0) {
      return;
    }
    synchronized (this) {
      if (!closed) {
        cell.registered = cells.size();
        cells.add(cell);
        return;
      }
    }
    cell.shutDown();
  }

  @SuppressWarnings("ReferenceEquality")
  public void remove(Cell cell) {
    if (cell.registered < 0) {
      return;
    }
    synchronized (this) {
      Cell last = cells.removeLast();
      if (last != cell) {
        last.registered = cell.registered;
        cells.set(cell.registered, last);
      }
      cell.registered = -1;
    }
  }

  /**
   * Shuts down every cell that is listed, now or later. Telling a cell takes memory, and the heap
   * may be nearly full, so only a few thousand are told ahead of those that have ended.
   *
   * @param pause waits a moment for cells to end, and says whether to wait again
   */
  public void close(BooleanSupplier pause) {
    @Nullable Cell[] open;
    synchronized (this) {
      closed = true;
      open = cells.toArray(new Cell[0]);
    }
    for (int told = 0; told < open.length; told++) {
      while (size() > open.length - told + AHEAD && pause.getAsBoolean()) {}
      Objects.requireNonNull(open[told]).shutDown();
      open[told] = null;
    }
  }

  private synchronized int size() {
    return cells.size();
  }
}

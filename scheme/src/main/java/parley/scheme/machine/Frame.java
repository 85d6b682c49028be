package parley.scheme.machine;

import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/**
 * A call that waits for a result, on the heap. It never changes, so any number of continuations can
 * share it.
 */
public final class Frame extends Thing {
  /** Calls that may wait at once. */
  public static final int DEPTH = 5_000_000;

  /** The registers in use. The result goes in the next. */
  Object[] registers = {};

  int address;
  int depth;
  Dynamic dynamic = Dynamic.FIRST;
  @Nullable Frame next;

  public Frame(Store store) {
    super(store);
  }

  @Override
  public void walk(Walker walker) {
    registers = walker.part(registers);
    address = walker.number(address);
    depth = walker.number(depth);
    dynamic = walker.part(dynamic);
    next = walker.part(next);
  }
}

package parley.scheme.machine;

import java.util.Arrays;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.scheme.heap.Store;

/** The frames of the running task that are not on the heap. */
final class Stack {
  /**
   * The registers that are cleared after a short task, and the most before the frames move to the
   * heap.
   */
  private static final int SHALLOW = 64;

  static final int DEEP = 1 << 16;

  Object[] registers = new Object[SHALLOW];

  /**
   * For the frame at each index: the address to return to, and above that the index of its caller's
   * frame.
   */
  long[] links = new long[SHALLOW];

  /** No register from here on has been written. */
  int limit = SHALLOW;

  /**
   * The index of the present frame, the address in its code, and the arguments of a call that has
   * yet to begin.
   */
  int frame;

  int address;
  int count;

  void reach(int top) {
    if (top > limit) {
      limit = Math.max(top, Math.min(2 * limit, DEEP));
      if (limit > registers.length) {
        registers = Arrays.copyOf(registers, limit);
        links = Arrays.copyOf(links, limit);
      }
    }
  }

  /** Puts a procedure and what goes with it in the present frame. */
  void load(Object[] call) {
    reach(frame + call.length + 1);
    System.arraycopy(call, 0, registers, frame, call.length);
    count = call.length - 1;
  }

  void clear() {
    if (registers.length > DEEP) {
      registers = new Object[SHALLOW];
      links = new long[SHALLOW];
    }
    Arrays.fill(registers, 0, Math.min(limit, registers.length), null);
    limit = SHALLOW;
  }

  /** Moves the frames that wait for the present call to the heap, and that call to the foot. */
  void spill(Store store, Task task) {
    if (frame == 0) {
      return;
    }
    int depth = task.continuation == null ? 0 : task.continuation.depth;
    for (int above = frame; above > 0; above = caller(above)) {
      depth++;
    }
    if (depth > Frame.DEPTH) {
      throw new LimitException("calls nest deeper than the limit of " + Limits.show(Frame.DEPTH));
    }
    Frame rest = task.continuation;
    Frame newer = null;
    for (int above = frame; above > 0; above = caller(above)) {
      var waiting = new Frame(store);
      waiting.registers = Arrays.copyOfRange(registers, caller(above), above);
      waiting.address = (int) links[above];
      waiting.dynamic = task.dynamic;
      waiting.depth = depth--;
      waiting.next = rest;
      if (newer == null) {
        task.continuation = waiting;
      } else {
        newer.next = waiting;
      }
      newer = waiting;
    }
    store.took(20L * frame);
    store.fuel -= frame / 8;
    System.arraycopy(registers, frame, registers, 0, count + 1);
    frame = 0;
  }

  int caller(int callee) {
    return (int) (links[callee] >>> 32);
  }
}

package parley.scheme.machine;

import parley.scheme.heap.Constant;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/** The dynamic environment. Each frame has its own, so to set one is no bar to a tail call. */
public final class Dynamic extends Thing {
  /**
   * Slot 0 is the list of winds, and slot 1 that of the handlers. This one pairs parameters with
   * values.
   */
  public static final int PARAMETERS = 2;

  /** The scope of the expression that a replaced interpreter is working on, or the empty list. */
  public static final int SCOPE = 3;

  static final Dynamic FIRST = new Dynamic(Store.ofConstants());

  private Object[] slots = {Constant.NIL, Constant.NIL, Constant.NIL, Constant.NIL};

  public Dynamic(Store store) {
    super(store);
  }

  public Object get(int slot) {
    return slots[slot];
  }

  public Dynamic with(Store store, int slot, Object value) {
    var changed = new Dynamic(store);
    System.arraycopy(slots, 0, changed.slots, 0, slots.length);
    changed.slots[slot] = value;
    return changed;
  }

  @Override
  public void walk(Walker walker) {
    slots = walker.part(slots);
  }
}

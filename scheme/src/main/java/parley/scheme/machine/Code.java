package parley.scheme.machine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/** A compiled {@code lambda}. */
public final class Code extends Thing {
  public String name = "";
  public int[] ops = {};
  public Object[] constants = {};
  public int required;
  public boolean hasRest;

  /** The {@link Op#key} of a call that needs no more than a jump, or -1. */
  public int entry;

  public int registers;

  /** The fuel of one call, which covers every instruction as none jumps back. */
  public int cost;

  /** Whether it belongs to a library, whose errors are blamed on its caller. */
  public boolean isLibrary;

  /** Addresses in rising order, and the place of the instructions from each on. */
  public int[] addresses = {};

  public @Nullable Object[] places = {};

  /** Its parameters and body as they were written, or false if it has none. */
  public Object source = false;

  /** The names of its closure's values, and the name by which it knows itself, if any. */
  public Object[] captured = {};

  public String self = "";

  /**
   * The variables around it that were made before it was compiled, as a list of pairs whose second
   * half is a cell.
   */
  public Object outer = Constant.NIL;

  public Code(Store store) {
    super(store);
  }

  @Nullable Span place(int address) {
    int found = Arrays.binarySearch(addresses, address);
    int index = found >= 0 ? found : ~found - 1;
    return index < 0 ? null : (Span) places[index];
  }

  @Override
  public void walk(Walker walker) {
    name = walker.part(name);
    ops = walker.part(ops);
    constants = walker.part(constants);
    required = walker.number(required);
    hasRest = walker.flag(hasRest);
    entry = walker.number(entry);
    registers = walker.number(registers);
    cost = walker.number(cost);
    isLibrary = walker.flag(isLibrary);
    addresses = walker.part(addresses);
    places = walker.part(places);
    source = walker.part(source);
    captured = walker.part(captured);
    self = walker.part(self);
    outer = walker.part(outer);
  }
}

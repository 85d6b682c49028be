package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Store;
import parley.scheme.machine.Code;

/** The instructions, constants and places of one procedure, as they are written. */
final class Assembly {
  private final Store store;
  private final List<Object> constants = new ArrayList<>();
  private final List<Span> places = new ArrayList<>(0);
  private final List<Integer> addresses = new ArrayList<>(0);
  private int[] ops = new int[32];
  private int size;
  private int registers;

  Assembly(Store store) {
    this.store = store;
  }

  void emit(int... words) {
    store.allocate(4L * words.length);
    ops = size + words.length > ops.length ? Arrays.copyOf(ops, 2 * (size + words.length)) : ops;
    System.arraycopy(words, 0, ops, size, words.length);
    size += words.length;
  }

  /** Says that the registers below one are used. */
  void use(int top) {
    registers = Math.max(registers, top);
  }

  /** The index of a constant. */
  int constant(Object value) {
    constants.add(value);
    return constants.size() - 1;
  }

  /** Gives the instructions from here on a place. */
  void at(@Nullable Span place) {
    if (place != null && (places.isEmpty() || !Equality.same(places.getLast(), place))) {
      places.add(place);
      addresses.add(size);
    }
  }

  /** Where the last word is, which is an address that is yet to be known. */
  int hole() {
    return size - 1;
  }

  /** Makes a jump lead here. */
  void land(int hole) {
    ops[hole] = size;
  }

  Code finish() {
    var code = new Code(store);
    code.entry = -1;
    code.ops = Arrays.copyOf(ops, size);
    code.constants = constants.toArray();
    code.registers = registers;
    code.cost = 1 + size / 64;
    code.isLibrary = code.isConstant();
    if (!places.isEmpty()) {
      code.places = places.toArray();
      code.addresses = addresses.stream().mapToInt(Integer::intValue).toArray();
    }
    store.allocate(100 + 24L * (constants.size() + places.size()));
    return code;
  }
}

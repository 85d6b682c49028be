package parley.scheme.machine;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Char;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Wrong;
import parley.scheme.number.Arithmetic;

/** The call of a primitive. Each reader throws {@link Wrong} for an argument of another kind. */
public final class Args {
  public final Store store;

  /** What the machine runs for. */
  public final Object owner;

  public int count;
  Object[] stack = {};
  int base;
  Task task;
  @Nullable Code code;
  int address;

  Args(Store store, Object owner) {
    this.store = store;
    this.owner = owner;
    this.task = new Task(store);
  }

  Args of(Object[] registers, int procedure, int arguments) {
    stack = registers;
    base = procedure;
    count = arguments;
    store.fuel--;
    return this;
  }

  /** The task that calls. Its continuation is whole only for a primitive that controls. */
  public Task task() {
    return task;
  }

  /**
   * Makes a call in the place of this one: the procedure, and then its arguments. Its result must
   * be returned.
   */
  public Object then(Object... call) {
    task.call = call;
    return this;
  }

  /** Where the program's own code has made this call, or the call that has led to it. */
  public @Nullable Span place() {
    return code != null && !code.isLibrary
        ? code.place(address)
        : task.caller == null ? null : task.caller.place(task.callerAddress);
  }

  public Object get(int index) {
    return stack[base + 1 + index];
  }

  /** The arguments from one on. */
  public Object[] from(int index) {
    return Arrays.copyOfRange(stack, base + 1 + index, base + 1 + count);
  }

  /** An error that names the primitive. */
  public Wrong wrong(String message, Object... irritants) {
    return new Wrong(((Procedure) stack[base]).name().replace("%", "") + ": " + message, irritants);
  }

  public Wrong expected(String what, Object found) {
    return wrong("expected " + what + ", got", found);
  }

  public <T> T as(int index, Class<T> kind, String what) {
    return check(get(index), kind, what);
  }

  public <T> T check(Object value, Class<T> kind, String what) {
    if (!kind.isInstance(value)) {
      throw expected(what, value);
    }
    return kind.cast(value);
  }

  public Pair pair(int index) {
    return as(index, Pair.class, "a pair");
  }

  public Str string(int index) {
    return as(index, Str.class, "a string");
  }

  /** A string as Java's, which is paid for. */
  public String text(int index) {
    store.allocate(32 + 2L * string(index).length());
    return string(index).toString();
  }

  public String symbol(int index) {
    return as(index, String.class, "a symbol");
  }

  public int character(int index) {
    return as(index, Char.class, "a character").code();
  }

  public Procedure procedure(int index) {
    return as(index, Procedure.class, "a procedure");
  }

  public List<Object> list(int index) {
    if (Lists.elements(store, get(index)) instanceof List<Object> items) {
      return items;
    }
    throw expected("a list", get(index));
  }

  public Object number(int index) {
    if (!Arithmetic.isNumber(get(index))) {
      throw expected("a number", get(index));
    }
    return get(index);
  }

  public Object integer(int index) {
    if (!Arithmetic.isInteger(get(index))) {
      throw expected("an integer", get(index));
    }
    return get(index);
  }

  public double real(int index) {
    return Arithmetic.inexact(store, number(index));
  }

  /** An exact integer that is not negative. */
  public long size(int index) {
    if (get(index) instanceof Long it && it >= 0) {
      return it;
    }
    throw expected("a count", get(index));
  }

  /** An exact integer within two bounds, which count. */
  public int within(int index, int least, int most) {
    if (get(index) instanceof Long it && it >= least && it <= most) {
      return it.intValue();
    }
    throw most < least
        ? wrong("it is empty, and has no index", get(index))
        : expected("an integer from " + least + " to " + most, get(index));
  }

  /** An optional start, in something of a length. */
  public int start(int index, int length) {
    return index < count ? within(index, 0, length) : 0;
  }

  /** The optional end that follows it. */
  public int end(int index, int length) {
    return index < count ? within(index, start(index - 1, length), length) : length;
  }
}

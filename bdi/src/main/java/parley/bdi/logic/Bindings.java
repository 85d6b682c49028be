package parley.bdi.logic;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;

/** Unifies values, and can take bindings back. */
public final class Bindings {
  private Ref[] trail = new Ref[16];
  private int size;

  /** A point to {@link #undo} to. */
  public int mark() {
    return size;
  }

  /** Frees every variable that was bound since a mark. */
  public void undo(int mark) {
    while (size > mark) {
      trail[--size].binding = null;
    }
  }

  /** Keeps every binding for good. */
  public void commit() {
    size = 0;
  }

  /**
   * Unifies, and binds nothing if that fails. The annotations of the first must be among those of
   * the second.
   */
  public boolean unify(Value a, Value b) {
    return attempt(a, b, 0);
  }

  private boolean attempt(Value a, Value b, int depth) {
    int mark = size;
    boolean unified = unify(a, b, depth);
    if (!unified) {
      undo(mark);
    }
    return unified;
  }

  /** The same, for two literals whose own annotations do not count. */
  public boolean unifyBare(Struct a, Struct b) {
    int mark = size;
    boolean unified = a.is(b.name, b.args.length);
    for (int i = 0; unified && i < a.args.length; i++) {
      unified = unify(a.args[i], b.args[i], 0);
    }
    if (!unified) {
      undo(mark);
    }
    return unified;
  }

  /**
   * Unifies the text of a trigger with a value, and builds no more of that text than it must. The
   * caller undoes what is bound if it fails.
   */
  public boolean match(Value text, @Nullable Value[] slots, Value value) {
    if (text instanceof Slot it && slots[it.index] == null) {
      slots[it.index] = value;
      return true;
    }
    if (!(text instanceof Struct it)
        || it.isSettled()
        || it.isCons()
        || it.name.equals(Struct.ANNOTATED)
        || !(value.now() instanceof Struct other)) {
      return unify(Copier.instance(text, slots), value, 0);
    } else if (!it.is(other.name, other.args.length)) {
      return false;
    }
    for (int i = 0; i < it.args.length; i++) {
      if (!match(it.args[i], slots, other.args[i])) {
        return false;
      }
    }
    for (Value annotation : it.annotations) {
      boolean found =
          other.annotations.length == 1
              ? match(annotation, slots, other.annotations[0])
              : among(Copier.instance(annotation, slots), other.annotations, 0);
      if (!found) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean unify(Value first, Value second, int depth) {
    Value a = first.now();
    Value b = second.now();
    for (int cells = 0;
        a != b && a instanceof Struct x && x.isCons() && b instanceof Struct y && y.isCons();
        a = x.args[1].now(), b = y.args[1].now()) {
      Limits.checkWeight(++cells);
      if (!unify(x.args[0], y.args[0], Struct.checkDepth(depth + 1))) {
        return false;
      }
    }
    if (a == b) {
      return true;
    } else if (a instanceof Ref it) {
      return bind(it, b);
    } else if (b instanceof Ref it) {
      return bind(it, a);
    } else if (a instanceof Struct x && b instanceof Struct y) {
      return structs(x, y, Struct.checkDepth(depth + 1));
    }
    return a.equals(b);
  }

  private boolean structs(Struct a, Struct b, int depth) {
    if (a.name.equals(Struct.ANNOTATED)) {
      return allAmong(a.annotations, b.annotations, depth)
          && unify(a.args[0], b.annotated(Struct.NONE), depth);
    } else if (!a.is(b.name, b.args.length)) {
      return false;
    }
    for (int i = 0; i < a.args.length; i++) {
      if (!unify(a.args[i], b.args[i], depth)) {
        return false;
      }
    }
    return allAmong(a.annotations, b.annotations, depth);
  }

  private boolean allAmong(Value[] wanted, Value[] annotations, int depth) {
    for (Value each : wanted) {
      if (!among(each, annotations, depth)) {
        return false;
      }
    }
    return true;
  }

  private boolean among(Value wanted, Value[] annotations, int depth) {
    for (Value annotation : annotations) {
      if (attempt(wanted, annotation, depth)) {
        return true;
      }
    }
    return false;
  }

  private boolean bind(Ref variable, Value value) {
    if (size == trail.length) {
      trail = Arrays.copyOf(trail, 2 * size);
    }
    trail[size++] = variable;
    variable.binding = value;
    return true;
  }
}

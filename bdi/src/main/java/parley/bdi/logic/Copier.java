package parley.bdi.logic;

import java.util.ArrayList;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;

/** Copies values: from the text of a plan, with their sums worked out, or with new variables. */
public abstract class Copier {
  /** For subclasses. */
  protected Copier() {}

  /** What a variable that is free, or a slot, becomes. */
  protected Value variable(Value variable) {
    return variable;
  }

  /** What an operation or a function becomes, once its arguments are copied. */
  protected Value evaluated(Struct operation) {
    return operation;
  }

  /** Copies a value, but for its parts that are settled. */
  public final Value copy(Value value) {
    return copy(value, 0);
  }

  private Value copy(Value given, int depth) {
    Value value = given.now();
    if (value.isSettled()) {
      return value;
    }
    if (!(value instanceof Struct it)) {
      return variable(value);
    } else if (it.isCons()) {
      var elements = new ArrayList<Value>();
      Value rest = it;
      for (;
          rest instanceof Struct cell && cell.isCons() && !cell.isSettled();
          rest = cell.args[1].now()) {
        elements.add(copy(cell.args[0], Struct.checkDepth(depth + 1)));
        Limits.checkWeight(elements.size());
      }
      return Struct.list(elements, copy(rest, depth));
    }
    var copied = new Struct(it.name, all(it.args, depth), all(it.annotations, depth), it.evaluable);
    if (it.name.equals(Struct.ANNOTATED) && copied.args[0] instanceof Struct literal) {
      return literal.alsoAnnotated(copied.annotations);
    }
    return it.evaluable ? evaluated(copied) : copied;
  }

  private Value[] all(Value[] values, int depth) {
    if (values.length == 0) {
      return values;
    }
    var copies = new Value[values.length];
    for (int i = 0; i < copies.length; i++) {
      copies[i] = copy(values[i], Struct.checkDepth(depth + 1));
    }
    return copies;
  }

  /** The value that some text has in a frame, whose empty slots get new variables. */
  public static Value instance(Value text, @Nullable Value[] slots) {
    if (text.isSettled()) {
      return text;
    } else if (text instanceof Slot it) {
      return slot(it, slots);
    }
    var struct = (Struct) text;
    if (struct.isCons()) {
      return new Copier() {
        @Override
        protected Value variable(Value variable) {
          return slot((Slot) variable, slots);
        }
      }.copy(struct);
    }
    return new Struct(
        struct.name,
        instances(struct.args, slots),
        instances(struct.annotations, slots),
        struct.evaluable);
  }

  /** What some text is with nothing built: the value of its slot, or itself. */
  public static Value peek(Value text, @Nullable Value[] slots) {
    return text instanceof Slot it && slots[it.index] instanceof Value value ? value.now() : text;
  }

  private static Value[] instances(Value[] texts, @Nullable Value[] slots) {
    Value[] values = texts.length == 0 ? texts : new Value[texts.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = instance(texts[i], slots);
    }
    return values;
  }

  private static Value slot(Slot slot, @Nullable Value[] slots) {
    if (slots[slot.index] instanceof Value value) {
      return value.now();
    }
    var fresh = new Ref(slot.name);
    slots[slot.index] = fresh;
    return fresh;
  }

  /** One that gives each free variable a new one, the same each time that it meets it. */
  public static Copier renaming() {
    var renamed = new HashMap<Value, Value>();
    return new Copier() {
      @Override
      protected Value variable(Value variable) {
        return renamed.computeIfAbsent(variable, _ -> new Ref(((Ref) variable).name));
      }
    };
  }

  /** A copy that shares no variable with a value. */
  public static Value apart(Value value) {
    return value.isSettled() ? value : renaming().copy(value);
  }
}

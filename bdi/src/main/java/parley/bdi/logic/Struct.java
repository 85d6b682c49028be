package parley.bdi.logic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/**
 * An atom, a literal, an operation, or a cell of a list. Strong negation is a {@code ~} at the
 * start of its name. Equality leaves the annotations of the whole out, and counts those of its
 * parts.
 */
public final class Struct extends Value {
  public static final Value[] NONE = {};
  public static final String CONS = "[|]";

  /** The name of a variable with annotations, which is its one argument. */
  public static final String ANNOTATED = "[]]";

  public static final Struct NIL = atom("[]");
  public static final Struct TRUE = atom("true");
  public static final Struct FALSE = atom("false");

  /** Levels of nesting, in which the length of a list does not count. */
  public static final int DEPTH = 500;

  public final String name;
  public final Value[] args;
  public final Value[] annotations;

  /** Whether it is a sum or a function, which stands for its result. */
  public final boolean evaluable;

  private final boolean settled;
  private final int depth;
  private int hash;

  /**
   * Makes one. The caller gives the arrays up.
   *
   * @throws LimitException if it nests too deep
   */
  public Struct(String name, Value[] args, Value[] annotations, boolean evaluable) {
    this.name = name;
    this.args = args;
    this.annotations = annotations;
    this.evaluable = evaluable;
    boolean plain = !evaluable && (annotations.length == 0 || !name.equals(ANNOTATED));
    int deepest = 0;
    for (int i = 0; i < args.length + annotations.length; i++) {
      Value part = i < args.length ? args[i] : annotations[i - args.length];
      plain &= part.isSettled();
      if (part instanceof Struct it) {
        deepest = Math.max(deepest, (i == 1 && it.isCons() && isCons()) ? it.depth : it.depth + 1);
      }
    }
    this.settled = plain;
    this.depth = checkDepth(deepest);
  }

  /** Makes a plain one. */
  public Struct(String name, Value... args) {
    this(name, args, NONE, false);
  }

  static int checkDepth(int depth) {
    if (depth > DEPTH) {
      throw new LimitException("a term nests deeper than the limit of " + DEPTH + " levels");
    }
    return depth;
  }

  /** An atom. */
  public static Struct atom(String name) {
    return new Struct(name, NONE, NONE, false);
  }

  /** A list. */
  public static Value list(List<? extends Value> elements) {
    return list(elements, NIL);
  }

  /** A list with a tail. */
  public static Value list(List<? extends Value> elements, Value tail) {
    Value list = tail;
    for (int i = elements.size() - 1; i >= 0; i--) {
      list = new Struct(CONS, elements.get(i), list);
    }
    return list;
  }

  /** Whether a value is a list. */
  public static boolean isList(Value value) {
    return value.now() instanceof Struct it && (it.isCons() || it.name.equals(NIL.name));
  }

  /** The elements of a list, as far as it is known. */
  public static List<Value> elements(Value list) {
    var elements = new ArrayList<Value>();
    for (Value rest = list.now();
        rest instanceof Struct it && it.isCons();
        rest = it.args[1].now()) {
      elements.add(it.args[0].now());
      Limits.checkWeight(elements.size());
    }
    return elements;
  }

  /** Whether it is a list that is not empty. */
  public boolean isCons() {
    return args.length == 2 && name.equals(CONS);
  }

  /** Whether it has a name and a number of arguments. */
  public boolean is(String other, int arity) {
    return args.length == arity && name.equals(other);
  }

  /** This with other annotations. */
  public Struct annotated(Value[] others) {
    return new Struct(name, args, others, evaluable);
  }

  /** This with more annotations, each once and all in order. */
  public Struct alsoAnnotated(Value... more) {
    if (annotations.length == 0 && more.length <= 1) {
      return annotated(more);
    }
    var all = new TreeSet<Value>(Order::compare);
    all.addAll(Arrays.asList(annotations));
    all.addAll(Arrays.asList(more));
    return annotated(all.toArray(NONE));
  }

  /** Whether one of its annotations says where it has come from. */
  public boolean hasSource() {
    for (Value annotation : annotations) {
      if (annotation instanceof Struct it && it.is("source", 1)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isSettled() {
    return settled;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Struct that
        && hashCode() == that.hashCode()
        && Order.compareBare(this, that) == 0;
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      int sum = name.hashCode();
      for (Value part : isCons() ? elements(this) : Arrays.asList(args)) {
        sum = 31 * sum + part.hashCode();
      }
      hash = sum;
    }
    return hash;
  }
}

package parley.scheme.heap;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The three kinds of equality. {@code eq?} is {@code eqv?}. */
public final class Equality {
  /** After so many comparisons, a tenth as many look for a cycle. Each one found prolongs that. */
  private static final int PATIENCE = 400;

  private record Both(Object a, Object b) {}

  private Equality() {}

  /** Whether two are one object. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean same(Object a, @Nullable Object b) {
    return a == b;
  }

  /** Whether a value counts as true. Every boolean is one of Java's two. */
  public static boolean isTrue(Object value) {
    return !same(value, false);
  }

  public static boolean eqv(Store store, Object a, Object b) {
    if (same(a, b) || a instanceof Thing || a instanceof String) {
      return same(a, b);
    }
    if (a instanceof BigInteger || a instanceof Ratio) {
      store.burn(Census.bytes(a) / 32);
    }
    return a.equals(b);
  }

  /** It ends on cycles too. */
  public static boolean equal(Store store, Object first, Object second) {
    if (!(first instanceof Mutable)) {
      return eqv(store, first, second);
    }
    var work = new ArrayDeque<Both>();
    var met = new HashSet<Both>();
    work.push(new Both(first, second));
    for (int unchecked = PATIENCE; work.poll() instanceof Both both; ) {
      store.burn(2);
      if (eqv(store, both.a, both.b)) {
        continue;
      }
      if (--unchecked < 0 && (both.a instanceof Pair || both.a instanceof Vector)) {
        store.allocate(Thing.BYTES);
        if (!met.add(both)) {
          unchecked = 0;
          continue;
        }
        unchecked = unchecked < -PATIENCE / 10 ? PATIENCE : unchecked;
      }
      if (both.a instanceof Pair a && both.b instanceof Pair b) {
        work.push(new Both(a.cdr, b.cdr));
        work.push(new Both(a.car, b.car));
      } else if (both.a instanceof Vector a
          && both.b instanceof Vector b
          && a.length() == b.length()) {
        store.allocate(16L * a.length());
        for (int i = a.length() - 1; i >= 0; i--) {
          work.push(new Both(a.items[i], b.items[i]));
        }
      } else if ((both.a instanceof Str || both.a instanceof Bytes) && both.b instanceof Row b) {
        store.burn(b.length() / 16);
        if (!Objects.deepEquals(((Row) both.a).array(), b.array())) {
          return false;
        }
      } else {
        return false;
      }
    }
    return true;
  }
}

package parley.scheme.heap;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Between Scheme's lists and Java's. */
public final class Lists {
  private Lists() {}

  public static Object of(Store store, List<?> items) {
    return of(store, items, Constant.NIL);
  }

  public static Object of(Store store, List<?> items, Object tail) {
    store.burn(items.size());
    Object list = tail;
    for (int i = items.size() - 1; i >= 0; i--) {
      list = new Pair(store, items.get(i), list);
    }
    return list;
  }

  /** How many pairs follow each other from a value on, or -1 if they go round. */
  public static int pairs(Store store, Object list) {
    return count(store, list, false);
  }

  private static int count(Store store, Object list, boolean proper) {
    int count = 0;
    Object rest = list;
    for (Object marker = null;
        rest instanceof Pair pair && !Equality.same(rest, marker);
        rest = pair.cdr) {
      marker = Integer.bitCount(++count) == 1 ? rest : marker;
    }
    store.burn(count / 2);
    return rest instanceof Pair || (proper && rest != Constant.NIL) ? -1 : count;
  }

  /** What follows so many pairs. */
  public static Object after(Object list, int pairs) {
    Object rest = list;
    for (int i = 0; i < pairs; i++) {
      rest = ((Pair) rest).cdr;
    }
    return rest;
  }

  /** The length of a proper list, or else -1. */
  public static int length(Store store, Object list) {
    return count(store, list, true);
  }

  /** The first so many elements. */
  public static Object[] first(Object list, int count) {
    var items = new Object[count];
    Object rest = list;
    for (int i = 0; i < count; i++) {
      items[i] = ((Pair) rest).car;
      rest = ((Pair) rest).cdr;
    }
    return items;
  }

  /** The elements of a proper list, or else null. */
  public static @Nullable List<Object> elements(Store store, Object list) {
    int length = length(store, list);
    return length < 0 ? null : Arrays.asList(first(list, length));
  }

  /** The value of a key in a list of pairs that Parley itself has made, or null if it has none. */
  public static @Nullable Object lookUp(Store store, Object key, Object entries) {
    for (Object rest = entries; rest instanceof Pair pair; rest = pair.cdr) {
      store.burn(1);
      if (Equality.same(((Pair) pair.car).car, key)) {
        return ((Pair) pair.car).cdr;
      }
    }
    return null;
  }
}

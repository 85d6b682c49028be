package parley.scheme.text;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import parley.scheme.heap.Instance;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Slots;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Values;
import parley.scheme.heap.Vector;

/** Finds the parts of a value that need labels. */
final class Sharing {
  /** A tree of up to so many parts has no cycle, and needs no table. */
  private static final int SMALL = 10_000;

  private record Leave(Object part) {}

  private Sharing() {}

  /** Whether its slots are written. */
  static boolean isShown(Slots slots) {
    return slots instanceof Vector
        || slots instanceof Values
        || (slots instanceof Instance it && !it.kind.isConstant());
  }

  private static void parts(Object value, ArrayDeque<Object> work) {
    if (value instanceof Pair it) {
      work.push(it.cdr);
      work.push(it.car);
    } else if (value instanceof Slots it && isShown(it)) {
      for (Object item : it.items) {
        if (item instanceof Thing) {
          work.push(item);
        }
      }
    }
  }

  /** Those that lie on a cycle; or all that are met twice. */
  static Set<Object> find(Store store, Object root, boolean all) {
    if (!(root instanceof Pair || root instanceof Slots)) {
      return Set.of();
    }
    var work = new ArrayDeque<>(List.of(root));
    for (long left = all ? 0 : SMALL;
        left > 0 && work.poll() instanceof Object next;
        left -= next instanceof Slots it ? it.length() + 1 : 1) {
      store.burn(1);
      parts(next, work);
    }
    if (work.isEmpty()) {
      return Set.of();
    }
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    var isOpen = new IdentityHashMap<Object, Boolean>();
    work.clear();
    work.push(root);
    while (work.poll() instanceof Object next) {
      store.burn(next instanceof Slots it ? it.length() + 4 : 4);
      if (next instanceof Leave(Object part)) {
        isOpen.put(part, all);
      } else if (next instanceof Pair || next instanceof Slots) {
        Boolean open = isOpen.putIfAbsent(next, true);
        if (open == null) {
          store.allocate(32);
          work.push(new Leave(next));
          parts(next, work);
        } else if (open) {
          found.add(next);
        }
      }
    }
    return found;
  }
}

package parley.scheme.heap;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Weighs what a world has of its own. It stops at shared things: whatever the world has put in
 * those is among its changes.
 */
final class Census implements Walker {
  /** An atom that is larger is counted once, however often it is met. */
  private static final int SMALL = 64;

  private final int frozen;
  private final int number;
  private final ArrayDeque<Thing> work = new ArrayDeque<>();
  private final Set<Object> large = Collections.newSetFromMap(new IdentityHashMap<>());
  private long total;

  Census(int frozen, int number) {
    this.frozen = frozen;
    this.number = number;
  }

  /** About what an atom, or an array of ints or bytes, takes. */
  static long bytes(Object atom) {
    return switch (atom) {
      case Long it -> it == it.byteValue() ? 0 : 16;
      case Double _, Char _ -> 16;
      case String it -> 40L + 2L * it.length();
      case BigInteger it -> 48L + it.bitLength() / 8;
      case Ratio it -> bytes(it.numerator()) + bytes(it.denominator());
      case int[] it -> 16L + 4L * it.length;
      case byte[] it -> 16L + it.length;
      default -> 0;
    };
  }

  long weigh(@Nullable Trie changes, Object[] roots) {
    part(changes);
    part(roots);
    while (work.poll() instanceof Thing thing) {
      thing.walk(this);
    }
    return total;
  }

  @Override
  public <T extends @Nullable Object> T part(T value) {
    if (value instanceof Thing thing) {
      if (thing.stamp > frozen && thing.mark != number) {
        thing.mark = number;
        total += 24;
        work.push(thing);
      }
    } else if (value instanceof Object[] items) {
      total += 16L + 4L * items.length;
      for (Object item : items) {
        part(item);
      }
    } else if (value != null) {
      long bytes = bytes(value);
      total +=
          bytes <= SMALL
              ? Math.min(bytes, value instanceof String ? 16 : SMALL)
              : large.add(value) ? bytes : 0;
    }
    return value;
  }

  @Override
  public int number(int value) {
    return value;
  }
}

package parley.checker.search;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Keeps one of each value, and numbers them from 0. Any thread may use it. */
final class Interner<T extends Interner.Numbered> {
  /** A value that can be kept. */
  abstract static class Numbered {
    int id;
  }

  private final Map<T, T> known = new ConcurrentHashMap<>();
  private volatile Numbered[] byId = new Numbered[64];
  private int size;

  /**
   * The value that is kept for this one. If that is this one, it is shown to {@code fresh} first.
   */
  T intern(T value, Consumer<T> fresh) {
    T kept = known.get(value);
    return kept != null
        ? kept
        : known.computeIfAbsent(
            value,
            _ -> {
              fresh.accept(value);
              number(value);
              return value;
            });
  }

  private synchronized void number(T value) {
    Numbered[] table = size < byId.length ? byId : Arrays.copyOf(byId, 2 * size);
    value.id = size;
    table[size++] = value;
    byId = table;
  }

  @SuppressWarnings("unchecked") // Only values of that type are put there.
  T get(int id) {
    return (T) byId[id];
  }
}

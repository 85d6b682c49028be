package parley.checker.search;

import java.util.Arrays;

/**
 * The states that have been found, whole, and numbered in the order of finding. Many threads may
 * read it at once, but not while one adds to it.
 */
final class Store {
  private final int width;
  private final int shift;
  private int[][] pages = new int[4][];

  /** Open addressing. An entry is a hash, above one more than the number of its state. */
  private long[] table = new long[256];

  private int size;

  Store(int width) {
    this.width = width;
    this.shift = Math.max(0, Integer.numberOfLeadingZeros(width) - 18);
  }

  static int hash(int[] state) {
    long hash = 0;
    for (int id : state) {
      hash = (hash + id) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return (int) (hash >>> 16);
  }

  /**
   * Where a search for a hash begins. Reading many of these first lets their cache misses overlap.
   */
  long peek(int hash) {
    return table[hash & (table.length - 1)];
  }

  /** The number of the state that starts at an offset; or if it is new, a negative number. */
  int find(int[] states, int offset, int hash) {
    int mask = table.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long entry = table[slot];
      if (entry == 0) {
        return ~slot;
      } else if ((int) (entry >>> 32) == hash) {
        int number = (int) entry - 1;
        int start = start(number);
        if (Arrays.equals(
            pages[number >> shift], start, start + width, states, offset, offset + width)) {
          return number;
        }
      }
    }
  }

  /** The number of a state, which is added if it is new. */
  int add(int[] states, int offset, int hash) {
    int found = find(states, offset, hash);
    if (found >= 0) {
      return found;
    }
    if (start(size) == 0) {
      if (size >> shift == pages.length) {
        pages = Arrays.copyOf(pages, 2 * pages.length);
      }
      pages[size >> shift] = new int[width << shift];
    }
    System.arraycopy(states, offset, pages[size >> shift], start(size), width);
    table[~found] = (long) hash << 32 | ++size;
    if (size > table.length / 2) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = table;
    table = new long[2 * old.length];
    int mask = table.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (table[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        table[slot] = entry;
      }
    }
  }

  private int start(int number) {
    return (number & ((1 << shift) - 1)) * width;
  }

  void read(int number, int[] state) {
    System.arraycopy(pages[number >> shift], start(number), state, 0, width);
  }

  int size() {
    return size;
  }

  /** What it takes, with the room that the next growth of its table needs. */
  long bytes() {
    return 4L * width * size + 24L * table.length;
  }
}

package parley.checker.search;

import java.util.Arrays;

/**
 * The states that have been found, whole, and numbered in the order of finding. Many threads may
 * read it at once, but not while one adds to it.
 */
final class Store {
  private static final int SHIFT = 10;
  private static final int MASK = (1 << SHIFT) - 1;

  private final int width;
  private Packing packing;
  private long[][] pages = new long[4][];

  /** Open addressing. An entry is a hash, above one more than the number of its state. */
  private long[] table = new long[256];

  private int size;

  Store(int width) {
    int[] bits = new int[width];
    Arrays.fill(bits, 4);
    this.width = width;
    this.packing = new Packing(bits);
  }

  static int hash(int[] state) {
    // The products do not wait for each other, so the processor works out several at once.
    long hash = 0;
    long factor = 0x9E3779B97F4A7C15L;
    for (int id : state) {
      long product = (id + 1L) * factor;
      hash += product ^ (product >>> 32);
      factor = (factor << 7 | factor >>> 57) + 0x2545F4914F6CDD1DL;
    }
    return (int) (Piece.mix(hash, 0) >>> 32);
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
        if (packing.holds(pages[number >> SHIFT], start(number, packing), states, offset)) {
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
    Packing needed = packing.forState(states, offset);
    if (!needed.equals(packing)) {
      repack(needed);
    }
    if ((size & MASK) == 0) {
      if (size >> SHIFT == pages.length) {
        pages = Arrays.copyOf(pages, 2 * pages.length);
      }
      pages[size >> SHIFT] = new long[packing.words << SHIFT];
    }
    packing.pack(states, offset, pages[size >> SHIFT], start(size, packing));
    table[~found] = (long) hash << 32 | ++size;
    if (size > table.length / 2) {
      grow();
    }
    return size - 1;
  }

  private void repack(Packing wider) {
    int[] state = new int[width];
    for (int first = 0; first < size; first += MASK + 1) {
      long[] page = new long[wider.words << SHIFT];
      for (int number = first; number < Math.min(size, first + MASK + 1); number++) {
        read(number, state);
        wider.pack(state, 0, page, start(number, wider));
      }
      pages[first >> SHIFT] = page;
    }
    packing = wider;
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

  private static int start(int number, Packing packing) {
    return (number & MASK) * packing.words;
  }

  void read(int number, int[] state) {
    packing.unpack(pages[number >> SHIFT], start(number, packing), state);
  }

  int size() {
    return size;
  }

  /** What it takes, with the room that the next growth of its table needs. */
  long bytes() {
    return 8L * packing.words * size + 24L * table.length;
  }
}

package parley.checker.search;

import java.util.Arrays;

/** A list of numbers that grows by pages, so that it never needs room for a second copy. */
final class Ints {
  private static final int SHIFT = 13;
  private static final int MASK = (1 << SHIFT) - 1;

  private int[][] pages = new int[4][];
  private int size;

  void add(int value) {
    if ((size & MASK) == 0) {
      if (size >> SHIFT == pages.length) {
        pages = Arrays.copyOf(pages, 2 * pages.length);
      }
      pages[size >> SHIFT] = new int[MASK + 1];
    }
    pages[size >> SHIFT][size++ & MASK] = value;
  }

  int get(int index) {
    return pages[index >> SHIFT][index & MASK];
  }

  int size() {
    return size;
  }
}

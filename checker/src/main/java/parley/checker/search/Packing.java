package parley.checker.search;

/** How many bits each number of a state is given. Most agents have few states, and need few. */
final class Packing {
  /** The bits that a number gets beyond those that it needs, so that states are seldom repacked. */
  private static final int SPARE = 2;

  /** How many {@code long}s a state takes. */
  final int words;

  private final int[] bits;
  private final int[] word;
  private final int[] shift;

  Packing(int[] bits) {
    this.bits = bits;
    this.word = new int[bits.length];
    this.shift = new int[bits.length];
    int used = 0;
    int last = 0;
    for (int i = 0; i < bits.length; i++) {
      if (used + bits[i] > Long.SIZE) {
        last++;
        used = 0;
      }
      word[i] = last;
      shift[i] = used;
      used += bits[i];
    }
    this.words = last + 1;
  }

  /** This packing if a state fits it, and otherwise a wider one. */
  Packing forState(int[] states, int offset) {
    for (int i = 0; i < bits.length; i++) {
      if (states[offset + i] >>> bits[i] != 0) {
        int[] wider = bits.clone();
        wider[i] =
            Math.min(
                Integer.SIZE - 1,
                Integer.SIZE - Integer.numberOfLeadingZeros(states[offset + i]) + SPARE);
        return new Packing(wider).forState(states, offset);
      }
    }
    return this;
  }

  /** Writes a state where there are only zeros. */
  void pack(int[] states, int offset, long[] page, int start) {
    for (int i = 0; i < bits.length; i++) {
      page[start + word[i]] |= (long) states[offset + i] << shift[i];
    }
  }

  void unpack(long[] page, int start, int[] state) {
    for (int i = 0; i < bits.length; i++) {
      state[i] = number(page, start, i);
    }
  }

  boolean holds(long[] page, int start, int[] states, int offset) {
    int difference = 0;
    for (int i = 0; i < bits.length; i++) {
      difference |= number(page, start, i) ^ states[offset + i];
    }
    return difference == 0;
  }

  private int number(long[] page, int start, int i) {
    return (int) (page[start + word[i]] >>> shift[i]) & ((1 << bits[i]) - 1);
  }
}

package parley.checker.values;

import java.util.Arrays;

/** Leads code that makes choices through every combination of them, one pass at a time. */
public final class Choices {
  private int[] taken = new int[8];
  private int[] widths = new int[8];
  private int length;
  private int depth;

  /** One of so many options. Each pass must ask as the last did, as far as it is given the same. */
  public int among(int options) {
    if (options == 1) {
      return 0;
    } else if (depth == length) {
      if (length == taken.length) {
        taken = Arrays.copyOf(taken, 2 * length);
        widths = Arrays.copyOf(widths, 2 * length);
      }
      taken[length] = 0;
      widths[length++] = options;
    }
    return taken[depth++];
  }

  /** How many choices this pass has made. */
  public int made() {
    return depth;
  }

  /** Starts the next pass, if there is one. */
  public boolean next() {
    while (length > 0 && taken[length - 1] + 1 == widths[length - 1]) {
      length--;
    }
    depth = 0;
    if (length > 0) {
      taken[length - 1]++;
    }
    return length > 0;
  }
}

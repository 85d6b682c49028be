package parley.scheme.heap;

import java.util.Arrays;

/** A mutable thing whose parts are in one array. */
public abstract class Row extends Mutable {
  protected Row(Store store) {
    super(store);
  }

  /** The array, of whichever kind. */
  public abstract Object array();

  public abstract int length();

  /** A new one of the same kind, which is yet to be filled. */
  public abstract Row blank(Store store, long length);

  /** A copy of a part of it. */
  public final Row slice(Store store, int from, int to) {
    Row part = blank(store, (long) to - from);
    System.arraycopy(array(), from, part.array(), 0, to - from);
    return part;
  }

  /** To be called before a part of it is written. */
  public final void change(Store store, int from, int to) {
    store.burn((to - from) / 8);
    for (int at = from; at < to && stamp != store.now; at += CHUNK - at % CHUNK) {
      store.change(this, at);
    }
  }

  private int size(int chunk) {
    return Math.min(CHUNK, length() - chunk * CHUNK);
  }

  @Override
  final Object read(int chunk) {
    int from = chunk * CHUNK;
    return switch (array()) {
      case int[] codes -> Arrays.copyOfRange(codes, from, from + size(chunk));
      case byte[] bytes -> Arrays.copyOfRange(bytes, from, from + size(chunk));
      case Object items -> Arrays.copyOfRange((Object[]) items, from, from + size(chunk));
    };
  }

  @Override
  final void write(int chunk, Object copy) {
    System.arraycopy(copy, 0, array(), chunk * CHUNK, size(chunk));
  }
}

package parley.scheme.heap;

/**
 * A thing that a program can change. A world keeps its changes by the chunk, so one to a large
 * vector costs little.
 */
public abstract class Mutable extends Thing {
  static final int CHUNK = 64;

  protected Mutable(Store store) {
    super(store);
  }

  /** A copy of what one chunk holds. */
  abstract Object read(int chunk);

  abstract void write(int chunk, Object copy);
}

package parley.scheme.heap;

/** A vector. */
public sealed class Vector extends Slots {
  public Vector(Store store, Object... items) {
    super(store, items);
  }

  /** One that a macro has made. */
  public static final class Expanded extends Vector {
    public Expanded(Store store, Object... items) {
      super(store, items);
    }
  }
}

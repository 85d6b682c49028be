package parley.scheme.heap;

/**
 * Something with parts, which can be weighed and stored. Each kind has a constructor from a store
 * alone, for a walk to fill in.
 */
public abstract class Thing {
  /** The stamp of what belongs to a library. Every store shares that, so nothing may change it. */
  static final int CONSTANT = -1;

  /** About what a small thing takes, with a boxed number in it. */
  static final int BYTES = 40;

  /** The transaction of its world that made it. */
  int stamp;

  /**
   * If positive, the last census that met it. If negative, its number among the shared things that
   * have been changed.
   */
  int mark;

  protected Thing(Store store) {
    stamp = store.now;
    store.allocated += BYTES;
  }

  /** Whether it belongs to a library. */
  public final boolean isConstant() {
    return stamp == CONSTANT;
  }

  /** Puts each of its fields through a walker, always in one order. */
  public abstract void walk(Walker walker);

  /** Puts what the store knows of it through a walker, and then its fields. */
  public final void walkWhole(Walker walker) {
    stamp = walker.number(stamp);
    mark = walker.number(Math.min(mark, 0));
    walk(walker);
  }
}

package parley.scheme.heap;

/** No value, or several, on their way to a continuation. */
public final class Values extends Slots {
  public Values(Store store, Object... items) {
    super(store, items);
  }
}

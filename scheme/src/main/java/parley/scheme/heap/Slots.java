package parley.scheme.heap;

/** A row of any values. */
public abstract class Slots extends Row {
  /** About what one takes, with a boxed number in it. */
  static final int SLOT_BYTES = 20;

  public Object[] items;

  protected Slots(Store store, Object[] items) {
    super(store);
    this.items = items;
    store.took((long) SLOT_BYTES * items.length);
  }

  public final void set(Store store, int index, Object value) {
    store.change(this, index);
    items[index] = value;
  }

  @Override
  public final Object array() {
    return items;
  }

  @Override
  public final int length() {
    return items.length;
  }

  @Override
  public final Vector blank(Store store, long length) {
    return new Vector(store, new Object[store.room(length, 4)]);
  }

  @Override
  public void walk(Walker walker) {
    items = walker.part(items);
  }
}

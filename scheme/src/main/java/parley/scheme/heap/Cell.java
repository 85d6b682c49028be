package parley.scheme.heap;

import org.jspecify.annotations.Nullable;

/** A global variable, or a local one that is assigned. */
public final class Cell extends Mutable {
  public String name = "";
  public Object value = Constant.UNBOUND;

  /** The top level that defines it, if it is global. */
  public @Nullable Thing home;

  /** Whether some code has been compiled for the value that it then had. */
  private boolean reliedOn;

  public Cell(Store store) {
    super(store);
  }

  public Cell(Store store, String name, Object value, @Nullable Thing home) {
    super(store);
    this.name = name;
    this.value = value;
    this.home = home;
  }

  /** Says that code has been compiled for its present value, and must hear if that changes. */
  public void relyOn() {
    if (!isConstant()) {
      reliedOn = true;
    }
  }

  public void set(Store store, Object now) {
    store.change(this, 0);
    if (reliedOn) {
      store.redefined = true;
    }
    value = now;
  }

  @Override
  Object read(int chunk) {
    return value;
  }

  @Override
  void write(int chunk, Object copy) {
    value = copy;
  }

  @Override
  public void walk(Walker walker) {
    name = walker.part(name);
    value = walker.part(value);
    home = walker.part(home);
    reliedOn = walker.flag(reliedOn);
  }
}

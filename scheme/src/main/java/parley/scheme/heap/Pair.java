package parley.scheme.heap;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** A pair. Its fields are written directly only while it is new. */
public sealed class Pair extends Mutable {
  public Object car;
  public Object cdr;

  public Pair(Store store, Object car, Object cdr) {
    super(store);
    this.car = car;
    this.cdr = cdr;
  }

  public Pair(Store store) {
    this(store, false, false);
  }

  /** The first pair of a list in a source file. */
  public static final class Written extends Pair {
    public @Nullable Span place;

    public Written(Store store) {
      super(store);
    }

    @Override
    public void walk(Walker walker) {
      super.walk(walker);
      place = walker.part(place);
    }
  }

  /** One that a macro has made. Only these can have renamed identifiers in them. */
  public static final class Expanded extends Pair {
    public Expanded(Store store, Object car, Object cdr) {
      super(store, car, cdr);
    }

    public Expanded(Store store) {
      super(store);
    }
  }

  public final void setCar(Store store, Object value) {
    store.change(this, 0);
    car = value;
  }

  public final void setCdr(Store store, Object value) {
    store.change(this, 0);
    cdr = value;
  }

  @Override
  final Object read(int chunk) {
    return new Object[] {car, cdr};
  }

  @Override
  final void write(int chunk, Object copy) {
    car = ((Object[]) copy)[0];
    cdr = ((Object[]) copy)[1];
  }

  @Override
  public void walk(Walker walker) {
    car = walker.part(car);
    cdr = walker.part(cdr);
  }
}

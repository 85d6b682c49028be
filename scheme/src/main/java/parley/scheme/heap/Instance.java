package parley.scheme.heap;

/** A record. */
public final class Instance extends Slots {
  public Kind kind;

  /** A type of record. */
  public static final class Kind extends Thing {
    public String name = "";
    public Object[] fields = {};

    public Kind(Store store) {
      super(store);
    }

    @Override
    public void walk(Walker walker) {
      name = walker.part(name);
      fields = walker.part(fields);
    }

    @Override
    public String toString() {
      return "#<record-type " + name + ">";
    }
  }

  public Instance(Store store, Kind kind, Object[] items) {
    super(store, items);
    this.kind = kind;
  }

  public Instance(Store store) {
    this(store, new Kind(store), new Object[0]);
  }

  @Override
  public void walk(Walker walker) {
    super.walk(walker);
    kind = walker.part(kind);
  }

  @Override
  public String toString() {
    return "#<" + kind.name.replace("%", "") + ">";
  }
}

package parley.scheme.heap;

/** A bytevector. */
public final class Bytes extends Row {
  public byte[] bytes;

  public Bytes(Store store, long length) {
    super(store);
    bytes = new byte[store.room(length, 1)];
  }

  public Bytes(Store store) {
    this(store, 0);
  }

  public Bytes(Store store, byte[] contents) {
    this(store, contents.length);
    System.arraycopy(contents, 0, bytes, 0, contents.length);
  }

  @Override
  public Object array() {
    return bytes;
  }

  @Override
  public int length() {
    return bytes.length;
  }

  @Override
  public Bytes blank(Store store, long length) {
    return new Bytes(store, length);
  }

  @Override
  public void walk(Walker walker) {
    bytes = walker.part(bytes);
  }
}

package parley.scheme.heap;

/** A string, as its code points. */
public final class Str extends Row {
  public int[] codes;

  public Str(Store store, long length) {
    super(store);
    codes = new int[store.room(length, Integer.BYTES)];
  }

  public Str(Store store) {
    this(store, 0);
  }

  public Str(Store store, String text) {
    this(store, text.codePointCount(0, text.length()));
    for (int i = 0, at = 0; i < codes.length; at += Character.charCount(codes[i++])) {
      codes[i] = text.codePointAt(at);
    }
  }

  @Override
  public Object array() {
    return codes;
  }

  @Override
  public int length() {
    return codes.length;
  }

  @Override
  public Str blank(Store store, long length) {
    return new Str(store, length);
  }

  @Override
  public void walk(Walker walker) {
    codes = walker.part(codes);
  }

  @Override
  public String toString() {
    return new String(codes, 0, codes.length);
  }
}

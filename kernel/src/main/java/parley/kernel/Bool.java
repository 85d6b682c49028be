package parley.kernel;

/** {@code true} or {@code false}. */
public enum Bool implements Term {
  FALSE,
  TRUE;

  /** The term of this value. */
  public static Bool of(boolean value) {
    return value ? TRUE : FALSE;
  }

  @Override
  public boolean asBoolean() {
    return this == TRUE;
  }

  @Override
  public String toString() {
    return Boolean.toString(asBoolean());
  }
}

package parley.kernel;

/** {@code true} or {@code false}. There is one object for each. */
public final class Bool extends Term {
  /** {@code false}. */
  public static final Bool FALSE = new Bool(false);

  /** {@code true}. */
  public static final Bool TRUE = new Bool(true);

  private final boolean value;

  private Bool(boolean value) {
    this.value = value;
  }

  /** The term of this value. */
  public static Bool of(boolean value) {
    return value ? TRUE : FALSE;
  }

  @Override
  public boolean asBoolean() {
    return value;
  }

  @Override
  public String toString() {
    return Boolean.toString(value);
  }
}

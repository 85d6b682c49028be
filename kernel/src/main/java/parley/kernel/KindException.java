package parley.kernel;

/** A value is not of the kind, or within the type, that its place calls for. */
public final class KindException extends IllegalArgumentException {
  /** Says that {@code value} is not {@code kind}, such as "a number". */
  public KindException(Term value, String kind) {
    this(value.brief() + " is not " + kind);
  }

  /** Makes the exception from a whole message. */
  public KindException(String message) {
    super(message);
  }
}

package parley.kernel;

/** A bare word, such as {@code monday}. */
public final class Symbol extends Name {
  /** What {@code null} is, in JSON and in Java. */
  public static final Symbol NULL = new Symbol("null");

  /** Makes the symbol of this spelling. */
  public Symbol(String spelling) {
    super(spelling);
  }

  @Override
  public String toString() {
    return asText();
  }
}

package parley.kernel;

/** Any run of characters, kept exactly. */
public record Text(String value) implements Term {
  /** Refuses a text past the limit on values. */
  public Text {
    Limits.checkWeight((long) PART + value.length());
  }

  @Override
  public int weight() {
    return PART + value.length();
  }

  @Override
  public String asText() {
    return value;
  }

  @Override
  public String toString() {
    return Notation.quote(value);
  }
}

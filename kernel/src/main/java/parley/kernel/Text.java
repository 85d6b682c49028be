package parley.kernel;

import org.jspecify.annotations.Nullable;

/** Any run of characters, kept exactly. */
public final class Text extends Term {
  private final String value;

  /**
   * Makes the text of these characters.
   *
   * @throws LimitException if there are too many
   */
  public Text(String value) {
    Limits.checkWeight((long) PART + value.length());
    this.value = value;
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
  public boolean equals(@Nullable Object other) {
    return other instanceof Text text && text.value.equals(value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  @Override
  public String toString() {
    return Notation.quote(value);
  }
}

package parley.bdi.logic;

import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/** A string. */
public final class Str extends Value {
  public final String text;

  /**
   * Makes one.
   *
   * @throws LimitException if it is too long
   */
  public Str(String text) {
    Limits.checkWeight(text.length());
    this.text = text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Str that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}

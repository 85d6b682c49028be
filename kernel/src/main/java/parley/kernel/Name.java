package parley.kernel;

import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** A symbol, agent or role. Spellings are interned, so two names compare in one instruction. */
public abstract sealed class Name extends Term permits Symbol, AgentName, RoleName {
  private final String spelling;

  Name(String spelling) {
    this.spelling = normal(spelling).intern();
  }

  /** The one spelling of a name whose accents can be typed in several ways. */
  public static String normal(String spelling) {
    return Normalizer.normalize(spelling, Normalizer.Form.NFC);
  }

  @Override
  public final String asText() {
    return spelling;
  }

  @Override
  public final int weight() {
    return PART + spelling.length();
  }

  @Override
  @SuppressWarnings({"ReferenceEquality", "EqualsGetClass"})
  public final boolean equals(@Nullable Object other) {
    return other instanceof Name name && name.spelling == spelling && name.getClass() == getClass();
  }

  @Override
  public final int hashCode() {
    return spelling.hashCode();
  }
}

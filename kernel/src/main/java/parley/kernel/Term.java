package parley.kernel;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value: what messages carry, and what minds are given and give back. {@code
 * toString()} writes it as a scene would.
 */
public abstract sealed class Term
    permits Name, Text, Numeral, Bool, ListTerm, RecordTerm, Compound, Unknown {
  /** What every part of a value weighs, before its text or contents. */
  public static final int PART = 8;

  // This is a class, not an interface, because the JVM checks each store into an array of an
  // interface by searching, and variables live in arrays of terms.
  Term() {}

  /**
   * Converts plain Java data: a string, number, boolean, enum, collection, array, map with string
   * keys, record or {@code null}. A term is returned as it is.
   *
   * @throws IllegalArgumentException if the value is none of these
   * @throws LimitException if it is too large or too deep
   */
  public static Term of(@Nullable Object value) {
    return value instanceof Term term ? term : JavaValues.convert(value, 0);
  }

  /** The size that limits count: one for each character, and {@link #PART} for each part. */
  public int weight() {
    return PART;
  }

  /** An upper bound on how deep the parts of this value nest. An atom has depth 0. */
  public int depth() {
    return 0;
  }

  /** The characters of a text, or of a symbol, agent or role without its sign. */
  public String asText() {
    throw isNot("text");
  }

  /** The value of a whole number. */
  public long asLong() {
    throw isNot("a whole number");
  }

  /** The exact value of a number. */
  public BigDecimal asDecimal() {
    throw isNot("a number");
  }

  /** The value of {@code true} or {@code false}. */
  public boolean asBoolean() {
    throw isNot("true or false");
  }

  /** The elements of a list. */
  public List<Term> asList() {
    throw isNot("a list");
  }

  /** The fields of a record, in the order of their names. */
  public Map<String, Term> asMap() {
    throw isNot("a record");
  }

  /** One field of a record. */
  public final Term field(String name) {
    Term value = asMap().get(name);
    if (value == null) {
      throw new KindException("the field " + Notation.field(name) + " is missing");
    }
    return value;
  }

  /** This value as a scene would write it, cut short to fit in a diagnostic. */
  public final String brief() {
    return Notation.clip(toString(), 120);
  }

  private KindException isNot(String kind) {
    return new KindException(this, kind);
  }
}

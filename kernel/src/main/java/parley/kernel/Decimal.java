package parley.kernel;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A number that is no {@link Int}: it has a fraction, or needs more than 64 bits. */
public final class Decimal extends Numeral {
  private final BigDecimal value;

  Decimal(BigDecimal value) {
    this.value = value;
  }

  @Override
  public int weight() {
    return PART + value.precision() + Math.abs(value.scale());
  }

  @Override
  public BigDecimal asDecimal() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Decimal number && number.value.compareTo(value) == 0;
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  @Override
  public String toString() {
    return value.toPlainString();
  }
}

package parley.kernel;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A whole number that fits in 64 bits. */
public final class Int extends Numeral {
  private static final Int[] SMALL = new Int[1024];

  static {
    Arrays.setAll(SMALL, Int::new);
  }

  private final long value;

  private Int(long value) {
    this.value = value;
  }

  /** The number of this value. Small counts are shared, and cost no allocation. */
  public static Int of(long value) {
    return value >= 0 && value < SMALL.length ? SMALL[(int) value] : new Int(value);
  }

  @Override
  public long asLong() {
    return value;
  }

  @Override
  public BigDecimal asDecimal() {
    return BigDecimal.valueOf(value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Int number && number.value == value;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(value);
  }

  @Override
  public String toString() {
    return Long.toString(value);
  }
}

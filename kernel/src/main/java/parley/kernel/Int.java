package parley.kernel;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A whole number that fits in 64 bits. */
public sealed class Int extends Numeral {
  /** It equals the plain number, and prints as that. Only other languages tell the two apart. */
  private static final class WithPoint extends Int {
    WithPoint(long value) {
      super(value);
    }
  }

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

  /** The same number as it was written with a point: {@code 2.0}. */
  public Int withPoint() {
    return new WithPoint(value);
  }

  /** Whether it was written with a point, which makes it a float in Prolog and CLIPS. */
  public boolean hasPoint() {
    return this instanceof WithPoint;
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
  public final boolean equals(@Nullable Object other) {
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

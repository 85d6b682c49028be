package parley.bdi.logic;

import org.jspecify.annotations.Nullable;

/** A number, which in AgentSpeak is always a float. */
public final class Num extends Value {
  public final double value;

  /** Makes one. Minus zero is zero. */
  public Num(double value) {
    this.value = value + 0.0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Num that && Double.compare(value, that.value) == 0;
  }

  @Override
  public int hashCode() {
    long bits = Double.doubleToLongBits(value) * 0x9E3779B97F4A7C15L;
    return Double.hashCode(value) + (int) (bits >>> 40);
  }
}

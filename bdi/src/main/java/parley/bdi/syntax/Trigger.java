package parley.bdi.syntax;

import org.jspecify.annotations.Nullable;

/** What kind of event a plan is for. */
public enum Trigger {
  ADD("+"),
  DELETE("-"),
  ACHIEVE("+!"),
  ACHIEVE_FAILED("-!"),
  TEST("+?"),
  TEST_FAILED("-?");

  private final String sign;

  Trigger(String sign) {
    this.sign = sign;
  }

  /** The event of its failure, if it is a goal. */
  public @Nullable Trigger failure() {
    return this == ACHIEVE ? ACHIEVE_FAILED : this == TEST ? TEST_FAILED : null;
  }

  @Override
  public String toString() {
    return sign;
  }
}

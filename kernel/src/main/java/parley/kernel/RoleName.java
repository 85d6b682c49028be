package parley.kernel;

/** A role, such as {@code %doctor}. */
public final class RoleName extends Name {
  /** Makes the role of this spelling, which has no {@code %}. */
  public RoleName(String spelling) {
    super(spelling);
  }

  @Override
  public String toString() {
    return "%" + asText();
  }
}

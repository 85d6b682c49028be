package parley.scheme.heap;

/** The values of which there is one each. */
public enum Constant {
  NIL("()"),
  UNSPECIFIED("#<unspecified>"),
  EOF("#<eof>"),
  /** What a variable holds before it has a value. No program ever gets it. */
  UNBOUND("#<unbound>");

  private final String spelling;

  Constant(String spelling) {
    this.spelling = spelling;
  }

  @Override
  public String toString() {
    return spelling;
  }
}

package parley.scheme.heap;

/** A character. */
public record Char(int code) {
  /** Whether a number is the code of a character. */
  public static boolean isCode(long code) {
    return code >= 0
        && code <= Character.MAX_CODE_POINT
        && (code < Character.MIN_SURROGATE || code > Character.MAX_SURROGATE);
  }
}

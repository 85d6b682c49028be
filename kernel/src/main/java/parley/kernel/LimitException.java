package parley.kernel;

/** Something went past a stated limit or budget. The message names it. */
public final class LimitException extends RuntimeException {
  /** Makes the exception from a message that names the limit. */
  public LimitException(String message) {
    super(message);
  }
}

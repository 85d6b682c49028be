package parley.dialogue;

/**
 * Ends a live dialogue as failed, with a reason that says all: it is shown with no class or line.
 */
public final class StepException extends RuntimeException {
  /** Takes the reason. */
  public StepException(String reason) {
    super(reason);
  }
}

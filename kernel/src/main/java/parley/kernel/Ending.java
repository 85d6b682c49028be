package parley.kernel;

import java.util.List;

/**
 * How a behaviour finished.
 *
 * @param status the final state
 * @param unread the messages that nobody took, apart from those that the protocol ignores
 * @param diagnostics why it is not done; or, if it is, warnings about the unread messages
 */
public record Ending(Status status, long unread, List<Diagnostic> diagnostics) {
  /** The ending in which all went well. */
  public static final Ending DONE = new Ending(Status.DONE, 0, List.of());

  /** The ending once nothing can move: stuck if there is a reason to say so. */
  public static Ending stuckOrDone(List<Diagnostic> reasons) {
    return reasons.isEmpty() ? DONE : new Ending(Status.STUCK, 0, reasons);
  }

  /** An ending with one reason. */
  public static Ending of(Status status, Diagnostic reason) {
    return new Ending(status, 0, List.of(reason));
  }
}

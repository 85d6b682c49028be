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

  /** An ending with one reason. */
  public static Ending of(Status status, Diagnostic reason) {
    return new Ending(status, 0, List.of(reason));
  }
}

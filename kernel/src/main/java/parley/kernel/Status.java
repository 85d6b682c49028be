package parley.kernel;

import java.util.Locale;

/** How a conversation ended. {@code toString()} gives the word that the command line prints. */
public enum Status {
  /** Every agent finished. */
  DONE,
  /** Nothing can move, and someone has not finished. */
  STUCK,
  /** An agent's whole protocol failed, used a variable with no value, or broke a property. */
  FAILED,
  /** A budget, a limit or a broken mind stopped it. */
  ERROR,
  /** It was cancelled from outside. */
  CANCELLED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

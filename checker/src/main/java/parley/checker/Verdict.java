package parley.checker;

import java.util.Locale;

/** What a check comes to. {@code toString()} gives the word that the command line prints. */
public enum Verdict {
  /** Every run was covered, and none has a fault. */
  OK,
  /** Some run has a fault, and has been played to show it. */
  FAULTY,
  /** No fault was found, but not every run was covered. */
  INCOMPLETE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

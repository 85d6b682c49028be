package parley.journal;

import parley.kernel.Notation;

/** A request that has changed nothing, and why. */
public final class Refusal extends RuntimeException {
  /** The kinds of reason. */
  public enum Kind {
    /** There is nothing of that name. */
    UNKNOWN,
    /** It does not fit how things now stand, as an answer that comes too late. */
    CONFLICT,
    /** It cannot be taken now, and the same request may be made later. */
    BUSY
  }

  private final Kind kind;

  Refusal(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  /** Which kind it is. */
  public Kind kind() {
    return kind;
  }

  /** The refusal of an answer that is too late, or to no question. */
  public static Refusal notOpen(String question) {
    return new Refusal(
        Kind.CONFLICT,
        "the question "
            + Notation.clip(question, 100)
            + " is not open: it may have been answered, or have timed out or been cancelled");
  }

  static Refusal unknown(String id) {
    return new Refusal(
        Kind.UNKNOWN, "there is no conversation " + Notation.quote(Notation.clip(id, 100)));
  }
}

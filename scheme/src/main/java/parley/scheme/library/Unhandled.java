package parley.scheme.library;

import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.Span;

/** Something was raised, and no handler took it. */
public final class Unhandled extends RuntimeException {
  public final transient @Nullable Span place;

  public Unhandled(String message, @Nullable Span place) {
    super(message, null, false, false);
    this.place = place;
  }

  /** Says that a limit has ended a task, which no handler may take. */
  public Unhandled(LimitException limit, @Nullable Span place) {
    super(limit.getMessage(), limit, false, false);
    this.place = place;
  }

  /** As an error at its place. */
  public Diagnostic diagnostic() {
    return new Diagnostic(
        Diagnostic.ERROR, place, Notation.printable(String.valueOf(getMessage())));
  }
}

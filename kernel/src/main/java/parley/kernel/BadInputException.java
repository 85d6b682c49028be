package parley.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's mistake, in a file or in a setting. The message shows every diagnostic in full. */
public final class BadInputException extends IllegalArgumentException {
  private final List<Diagnostic> diagnostics;

  /** Reports several mistakes. */
  public BadInputException(List<Diagnostic> diagnostics) {
    super(Diagnostic.show(diagnostics));
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** Reports one mistake, with its place and a hint where there are any. */
  public BadInputException(@Nullable Span place, String message, @Nullable String hint) {
    this(List.of(new Diagnostic(Diagnostic.ERROR, place, message).hint(hint)));
  }

  /** What is wrong, in the order of the file. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}

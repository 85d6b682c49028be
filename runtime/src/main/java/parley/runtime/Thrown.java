package parley.runtime;

import java.util.Arrays;
import java.util.concurrent.CompletionException;
import parley.kernel.Notation;

/** Puts an exception from a user's code on one line. */
final class Thrown {
  private Thrown() {}

  /** The exception, and the first place outside the JDK that it passed. */
  static String describe(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    return Notation.printable(Notation.clip(cause.toString(), 500))
        + Arrays.stream(cause.getStackTrace())
            .filter(frame ->
                frame.getModuleName() == null || !frame.getModuleName().startsWith("java."))
            .findFirst()
            .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
            .orElse("");
  }
}

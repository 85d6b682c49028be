package parley.server;

import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.journal.JournalException;
import parley.journal.Refusal;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.LimitException;

/** A request that gets an error, with its status. */
final class Problem extends RuntimeException {
  final int status;

  Problem(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** What to tell a client of an exception, or null if it is a bug. */
  static @Nullable Problem of(Throwable thrown) {
    String why = String.valueOf(thrown.getMessage());
    return switch (thrown) {
      case Problem it -> it;
      case CompletionException it when it.getCause() instanceof Throwable cause -> of(cause);
      case Refusal it ->
          new Problem(
              switch (it.kind()) {
                case UNKNOWN -> 404;
                case CONFLICT -> 409;
                case BUSY -> 429;
              },
              why);
      case BadInputException it ->
          new Problem(
              400,
              it.diagnostics().stream().map(Diagnostic::message).collect(Collectors.joining("; ")));
      case KindException _ -> new Problem(400, why);
      case LimitException _ -> new Problem(413, why);
      // The cause names the database, and is in the server's log.
      case JournalException _ ->
          new Problem(
              503, "the journal cannot be used now; this request may or may not have been done");
      default -> null;
    };
  }
}

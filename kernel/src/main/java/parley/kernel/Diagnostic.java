package parley.kernel;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something to tell a user about a place in their file. {@code toString()} shows the source line.
 *
 * @param kind {@code error}, {@code warning}, or the name of a fault such as {@code stuck}
 * @param place where it is, or null if it belongs to no line
 * @param message what is wrong, on one line
 * @param notes hints and details, a line each
 * @param agent whom it is about, or null if that is no one agent
 */
public record Diagnostic(
    String kind,
    @Nullable Span place,
    String message,
    List<String> notes,
    @Nullable AgentName agent) {
  /** The kind of a mistake that prevents a run, or of a limit or operating fault that ends one. */
  public static final String ERROR = "error";

  /** The kind of what looks wrong but prevents nothing. */
  public static final String WARNING = "warning";

  /** Makes a diagnostic with no notes. */
  public Diagnostic(String kind, @Nullable Span place, String message) {
    this(kind, place, message, List.of(), null);
  }

  /** This diagnostic, about an agent whose name goes before its message. */
  public Diagnostic about(AgentName who) {
    return new Diagnostic(kind, place, who + " " + message, notes, who);
  }

  /** This diagnostic at another place. */
  public Diagnostic at(@Nullable Span other) {
    return new Diagnostic(kind, other, message, notes, agent);
  }

  /** This diagnostic with a hint at what to do, if there is one. */
  public Diagnostic hint(@Nullable String hint) {
    return hint == null ? this : with(List.of("hint: " + hint));
  }

  /** This diagnostic with more notes. */
  public Diagnostic with(List<String> more) {
    return new Diagnostic(
        kind, place, message, Stream.concat(notes.stream(), more.stream()).toList(), agent);
  }

  /** The first line: the place, the kind and the message. */
  public String headline() {
    return (place == null ? "" : place + ": ") + kind + ": " + message;
  }

  /** Several diagnostics in full, one below the other. */
  public static String show(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
  }

  @Override
  public String toString() {
    var text = new StringBuilder(headline());
    if (place != null) {
      text.append('\n').append(Excerpt.of(place));
    }
    notes.forEach(note -> text.append("\n  ").append(note));
    return text.toString();
  }
}

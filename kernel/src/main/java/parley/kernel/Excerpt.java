package parley.kernel;

/** Shows a source line, with carets under one stretch of it. */
final class Excerpt {
  /** Characters shown before the stretch, and from its start on, when a line is very long. */
  private static final int REACH = 100;

  private Excerpt() {}

  static String of(Span place) {
    String text = place.source().text();
    int lineStart = place.source().lineStart(place.line());
    int lineEnd = text.indexOf('\n', place.start());
    int from = Math.max(lineStart, place.start() - REACH);
    String before = (from > lineStart ? "…" : "") + shown(text.substring(from, place.start()));
    String rest =
        Notation.clip(text.substring(place.start(), lineEnd < 0 ? text.length() : lineEnd), REACH);
    String marked = rest.substring(0, Math.min(rest.length(), place.end() - place.start()));
    String number = Integer.toString(place.line());
    int gutter = Math.max(5, number.length());
    return " ".repeat(gutter - number.length())
        + (number + " | " + before + shown(rest)).stripTrailing()
        + "\n"
        + " ".repeat(gutter)
        + " | "
        + " ".repeat(Notation.columns(before))
        + "^".repeat(Math.max(1, Notation.columns(shown(marked))));
  }

  private static String shown(String text) {
    return Notation.printable(text.replace("\t", "    "));
  }
}

package parley.drawing;

import java.util.ArrayList;
import java.util.List;
import parley.kernel.Notation;

/**
 * Text broken into lines, with the room that it takes in a font of fixed width.
 *
 * @param lines the lines, with nothing in them that cannot be shown
 */
record Label(List<String> lines) {
  static final int FONT_SIZE = 12;
  static final double LINE_HEIGHT = 16;

  /** A little more than a column takes in the usual fonts. */
  private static final double COLUMN = 7.3;

  /** How many lines one text may take. What is left over becomes an ellipsis. */
  private static final int LINES = 8;

  /** Each text starts a line, and is broken where it would pass so many columns. */
  static Label of(List<String> texts, int columns) {
    return new Label(
        texts.stream().flatMap(text -> wrap(showable(text), columns).stream()).toList());
  }

  static Label of(String text, int columns) {
    return of(List.of(text), columns);
  }

  /** XML has no way to write a lone surrogate, U+FFFE or U+FFFF. */
  static String showable(String text) {
    return Notation.printable(text).replaceAll("[\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD");
  }

  private static List<String> wrap(String text, int columns) {
    var lines = new ArrayList<String>();
    for (String rest = text.strip(); !rest.isEmpty(); ) {
      int end = 0;
      int gap = 0;
      for (int used = 0;
          end < rest.length() && used < columns;
          end = rest.offsetByCodePoints(end, 1)) {
        used += Notation.columns(rest.codePointAt(end));
        gap = rest.charAt(end) == ' ' ? end + 1 : gap;
      }
      end = end < rest.length() && rest.charAt(end) != ' ' && gap > end / 4 ? gap : end;
      boolean cut = lines.size() == LINES - 1 && end < rest.length();
      lines.add(rest.substring(0, end).strip() + (cut ? "…" : ""));
      rest = cut ? "" : rest.substring(end).strip();
    }
    return lines;
  }

  double width() {
    return COLUMN * lines.stream().mapToInt(Notation::columns).max().orElse(0);
  }

  double height() {
    return LINE_HEIGHT * lines.size();
  }
}

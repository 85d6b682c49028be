package parley.scheme.text;

import java.util.Map;
import parley.kernel.Notation;
import parley.scheme.heap.Store;
import parley.scheme.number.Numerals;

/** How characters, strings and symbols are written. */
final class Spellings {
  static final Map<String, Integer> CHARACTERS =
      Map.of(
          "alarm",
          7,
          "backspace",
          8,
          "delete",
          127,
          "escape",
          27,
          "newline",
          10,
          "null",
          0,
          "return",
          13,
          "space",
          32,
          "tab",
          9);

  /** The letters of the escapes, and the characters that they stand for. */
  static final String ESCAPES = "abtnr";

  static final String ESCAPED = "\007\b\t\n\r";

  private Spellings() {}

  static boolean isBlank(int c) {
    return c <= ' '
        ? Character.isWhitespace(c)
        : c > '~' && (Character.isSpaceChar(c) || c == '\uFEFF');
  }

  static boolean isDelimiter(int c) {
    return c == '('
        || c == ')'
        || c == '"'
        || c == ';'
        || c == '|'
        || c == '['
        || c == ']'
        || isBlank(c);
  }

  private static boolean isHidden(int c) {
    return c < ' ' || (c > '~' && Notation.steers(c));
  }

  static String character(int c) {
    return "#\\"
        + CHARACTERS.entrySet().stream()
            .filter(it -> it.getValue() == c)
            .map(Map.Entry::getKey)
            .findFirst()
            .orElseGet(() ->
                isHidden(c) || isBlank(c) ? "x" + Integer.toHexString(c) : Character.toString(c));
  }

  static void quote(int[] codes, char mark, StringBuilder out) {
    out.append(mark);
    for (int c : codes) {
      if (c == mark || c == '\\') {
        out.append('\\').append((char) c);
      } else if (!isHidden(c)) {
        out.appendCodePoint(c);
      } else if (ESCAPED.indexOf(c) >= 0) {
        out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
      } else {
        out.append("\\x").append(Integer.toHexString(c)).append(';');
      }
    }
    out.append(mark);
  }

  /** Whether a symbol reads as itself with no bars. */
  static boolean isPlain(Store store, String symbol) {
    for (int i = 0; i < symbol.length(); i++) {
      char c = symbol.charAt(i);
      if (isDelimiter(c) || isHidden(c) || c == '\\') {
        return false;
      }
    }
    return !symbol.isEmpty()
        && "#'`,".indexOf(symbol.charAt(0)) < 0
        && !symbol.equals(".")
        && Numerals.parse(store, symbol, 10) == null;
  }
}

package parley.scheme.text;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.scheme.heap.Char;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/** The reader's place in a text, and the tokens that have no data in them. */
class Scanner {
  final Store store;
  final String text;
  final @Nullable Source source;
  int at;
  boolean folds;

  Scanner(Store store, String text, int from, @Nullable Source source) {
    this.store = store;
    this.text = text;
    this.at = from;
    this.source = source;
  }

  /** The offset of the first character that has not been read. */
  public final int position() {
    return at;
  }

  final @Nullable Span span(int from) {
    return source == null ? null : source.span(from, Math.max(from, Math.min(at, text.length())));
  }

  final Wrong wrong(int from, String message) {
    return new Wrong(Wrong.Topic.READ, span(from), message);
  }

  final Wrong unfinished(int from, String what) {
    return new Wrong(
        Wrong.Topic.UNFINISHED,
        source == null ? null : source.span(from, from + 1),
        what + " has no end");
  }

  /** Passes blanks, and the comments that hold no datum. */
  final void skipBlanks() {
    int from = at;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == ';' || (c == '#' && (text.startsWith("#!/", at) || text.startsWith("#! ", at)))) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (c == '#' && text.startsWith("#|", at)) {
        blockComment();
      } else if (Spellings.isBlank(c)) {
        at++;
      } else {
        break;
      }
    }
    store.burn(1 + (at - from) / 8);
  }

  private void blockComment() {
    int from = at;
    int open = 0;
    do {
      if (at >= text.length()) {
        throw unfinished(from, "this comment");
      }
      int change = text.startsWith("#|", at) ? 1 : text.startsWith("|#", at) ? -1 : 0;
      open += change;
      at += change == 0 ? 1 : 2;
    } while (open > 0);
  }

  /** From an offset up to the next delimiter. */
  final String token(int from) {
    while (at < text.length() && !Spellings.isDelimiter(text.charAt(at))) {
      at++;
    }
    store.allocate(32 + 2L * (at - from));
    String token = text.substring(from, at);
    // Beyond ASCII, Java can take the square of the length to compose accents or change case.
    store.burn(
        token.length() > 100 && token.chars().anyMatch(c -> c > '~')
            ? (long) token.length() * token.length() / 10
            : 0);
    return token;
  }

  final Char character(int from) {
    if (at >= text.length()) {
      throw unfinished(from, "this character");
    }
    int first = text.codePointAt(at);
    at += Character.charCount(first);
    String name = Spellings.isDelimiter(first) ? Character.toString(first) : token(from + 2);
    if (name.length() == Character.charCount(first)) {
      return new Char(first);
    }
    String lower = name.toLowerCase(Locale.ROOT);
    if (Spellings.CHARACTERS.get(lower.equals("nul") ? "null" : lower) instanceof Integer code) {
      return new Char(code);
    }
    if (lower.charAt(0) != 'x') {
      throw wrong(from, "there is no character named " + Notation.clip(name, 40));
    }
    return new Char(hex(name.substring(1), from));
  }

  private int hex(String digits, int from) {
    if (!digits.matches("\\p{XDigit}{1,8}") || !Char.isCode(Long.parseLong(digits, 16))) {
      throw wrong(
          from, "no character has the code x" + Notation.printable(Notation.clip(digits, 20)));
    }
    return Integer.parseInt(digits, 16);
  }

  /** What stands between quotes or bars. */
  final String quoted() {
    int from = at;
    char mark = text.charAt(at++);
    var out = new StringBuilder();
    while (at < text.length() && text.charAt(at) != mark) {
      char c = text.charAt(at++);
      if (c != '\\') {
        out.append(c);
      } else if (at < text.length()) {
        escape(out);
      }
    }
    if (at++ >= text.length()) {
      throw unfinished(from, mark == '"' ? "this string" : "this symbol");
    }
    store.allocate(32 + 2L * out.length());
    return out.toString();
  }

  private void escape(StringBuilder out) {
    int from = at - 1;
    char c = text.charAt(at++);
    if ("\"\\|".indexOf(c) >= 0) {
      out.append(c);
    } else if (Spellings.ESCAPES.indexOf(c) >= 0) {
      out.append(Spellings.ESCAPED.charAt(Spellings.ESCAPES.indexOf(c)));
    } else if (c == 'x' && text.indexOf(';', at) > 0) {
      at = text.indexOf(';', at) + 1;
      out.appendCodePoint(hex(text.substring(from + 2, at - 1), from));
    } else {
      at--;
      skipAny(" \t");
      if (at < text.length() && !text.startsWith("\n", at) && !text.startsWith("\r", at)) {
        at = from + 2;
        throw wrong(from, "this is no escape: write \\\\ for a backslash");
      }
      at = Math.min(text.length(), at + (text.startsWith("\r\n", at) ? 2 : 1));
      skipAny(" \t");
    }
  }

  private void skipAny(String characters) {
    while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }
}

package parley.aide.notation;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.Notation;

/** A place in some text that is being read. */
final class Cursor {
  /** What {@link #peek} gives at the end. */
  static final int END = -1;

  private final String text;
  private int at;

  Cursor(String text) {
    this.text = text;
  }

  /** The next character that is no space. */
  int peek() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at < text.length() ? text.codePointAt(at) : END;
  }

  boolean take(char wanted) {
    return peek() == wanted && touches(wanted);
  }

  /** Takes a character only if no space stands before it. */
  boolean touches(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  void expect(char wanted) {
    if (!take(wanted)) {
      throw expected("`" + wanted + "`");
    }
  }

  /** Takes what a pattern matches here, if it does. */
  @Nullable String take(Pattern pattern) {
    peek();
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  /**
   * Reads on to a closing quote. A backslash keeps the next character, and with {@code escapes} it
   * also spells the control characters.
   */
  String until(char quote, boolean escapes) {
    var out = new StringBuilder();
    for (char c = next(quote); c != quote; c = next(quote)) {
      out.append(c != '\\' ? c : escapes ? escaped(next(quote)) : next(quote));
    }
    return out.toString();
  }

  private char next(char quote) {
    if (at == text.length()) {
      throw expected("a closing " + quote);
    }
    return text.charAt(at++);
  }

  private char escaped(char letter) {
    if (letter == 'u'
        && at + 4 <= text.length()
        && text.substring(at, at + 4).chars().allMatch(HexFormat::isHexDigit)) {
      at += 4;
      return (char) HexFormat.fromHexDigits(text, at - 4, at);
    }
    int known = "nrt\\\"'".indexOf(letter);
    if (known < 0) {
      throw expected("one of n r t u \\ \" ' after a backslash");
    }
    return "\n\r\t\\\"'".charAt(known);
  }

  KindException expected(String what) {
    return new KindException(
        "expected "
            + what
            + " at character "
            + (at + 1)
            + " of "
            + Notation.quote(Notation.clip(text, 80)));
  }
}

package parley.scenes.syntax;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.scenes.syntax.Token.Kind;

/** Cuts a source into tokens. */
final class Scanner {
  private static final List<String> SIGNS =
      List.of("=>", "<=", "->", "..", "(", ")", "[", "]", "{", "}", ",", ":", ";", "=");

  private final Source source;
  private final String text;
  private final Findings findings;
  private final List<Token> tokens = new ArrayList<>();

  /** If a quote is missing, texts end with their line, so that the error lands where it is. */
  private final boolean textsSpanLines;

  private int start;
  private int at;

  private Scanner(Source source, Findings findings) {
    this.source = source;
    this.text = source.text();
    this.findings = findings;
    this.textsSpanLines = quotesPairUp(text);
  }

  static List<Token> scan(Source source, Findings findings) {
    var scanner = new Scanner(source, findings);
    while (scanner.skipBlanks()) {
      scanner.token();
    }
    int end = scanner.tokens.isEmpty() ? 0 : scanner.tokens.getLast().span().end();
    scanner.tokens.add(new Token(Kind.END, "", source.span(end, end)));
    return scanner.tokens;
  }

  private static boolean quotesPairUp(String text) {
    boolean open = false;
    for (int i = 0; i < text.length(); i++) {
      if (open && text.charAt(i) == '\\') {
        i++;
      } else if (text.charAt(i) == '"') {
        open = !open;
      } else if (!open && text.startsWith("//", i)) {
        i = endOfLine(text, i);
      }
    }
    return !open;
  }

  private static int endOfLine(String text, int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  private boolean skipBlanks() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (text.startsWith("//", at)) {
        at = endOfLine(text, at);
      } else if (Character.isWhitespace(c)
          || Character.isSpaceChar(c)
          || Character.getType(c) == Character.FORMAT) {
        at++;
      } else {
        return true;
      }
    }
    return false;
  }

  private void token() {
    start = at;
    int c = text.codePointAt(at);
    switch (c) {
      case '$' -> signed(Kind.VARIABLE);
      case '!' -> signed(Kind.AGENT);
      case '%' -> signed(Kind.ROLE);
      case '"' -> quoted();
      default -> {
        if (isDigit(at) || (c == '-' && isDigit(at + 1))) {
          number();
        } else if (Notation.startsName(c)) {
          String word = name();
          add(word.equals("_") ? Kind.SIGN : Kind.WORD, word);
        } else {
          sign(c);
        }
      }
    }
  }

  private void signed(Kind kind) {
    char sigil = text.charAt(at++);
    String name = name();
    if (name.isEmpty()) {
      bad("a name must follow `" + sigil + "`", null);
    } else {
      add(kind, name);
    }
  }

  private String name() {
    int from = at;
    while (at < text.length() && Notation.continuesName(text.codePointAt(at))) {
      at = text.offsetByCodePoints(at, 1);
    }
    return Name.normal(text.substring(from, at));
  }

  private void number() {
    digitsAfter(1);
    if (text.startsWith(".", at) && isDigit(at + 1)) {
      digitsAfter(1);
    }
    if (text.regionMatches(true, at, "e", 0, 1)) {
      int sign = text.startsWith("-", at + 1) || text.startsWith("+", at + 1) ? 1 : 0;
      if (isDigit(at + 1 + sign)) {
        digitsAfter(1 + sign);
      }
    }
    add(name().isEmpty() ? Kind.NUMBER : Kind.DURATION, text.substring(start, at));
  }

  private void digitsAfter(int skipped) {
    at += skipped;
    while (isDigit(at)) {
      at++;
    }
  }

  private boolean isDigit(int offset) {
    return offset < text.length() && text.charAt(offset) >= '0' && text.charAt(offset) <= '9';
  }

  private void quoted() {
    var value = new StringBuilder();
    at++;
    while (at < text.length() && (textsSpanLines || text.charAt(at) != '\n')) {
      char c = text.charAt(at++);
      if (c == '"') {
        add(Kind.TEXT, value.toString());
        return;
      }
      value.append(c == '\\' && at < text.length() ? escaped() : c);
    }
    bad("this text has no closing quote", null);
  }

  private char escaped() {
    char c = text.charAt(at++);
    int plain = "\"\\/nrt".indexOf(c);
    if (plain >= 0) {
      return "\"\\/\n\r\t".charAt(plain);
    }
    if (c == 'u'
        && at + 4 <= text.length()
        && text.substring(at, at + 4).chars().allMatch(HexFormat::isHexDigit)) {
      at += 4;
      return (char) HexFormat.fromHexDigits(text, at - 4, at);
    }
    findings.add(
        Problem.SYNTAX,
        source.span(at - 2, at),
        "this is no escape",
        () -> "write \\\\ for a backslash; the others are \\\" \\n \\r \\t and \\u00e9");
    return c;
  }

  private void sign(int c) {
    for (String sign : SIGNS) {
      if (text.startsWith(sign, at)) {
        at += sign.length();
        add(Kind.SIGN, sign);
        return;
      }
    }
    at += Character.charCount(c);
    bad("`" + Notation.printable(Character.toString(c)) + "` has no meaning here", hintFor(c));
  }

  private static @Nullable String hintFor(int c) {
    return switch (c) {
      case '\'', '‘', '’', '“', '”', '„', '«', '»' -> "text goes between straight quotes: \"…\"";
      case '#', '/' -> "a comment starts with //";
      case '+', '*', '<', '>' -> "sums and tests are built-ins, such as add($a, 1) and lt($a, $b)";
      case '-' -> "a name cannot hold `-`: use `_`. To subtract, write sub($a, 1)";
      case '.' -> "to read a field, write get($record, field)";
      default -> null;
    };
  }

  private void bad(String message, @Nullable String hint) {
    // One error for a line is enough: the rest of it is usually the same mistake.
    findings.add(Problem.SYNTAX, source.span(start, at), message, () -> hint);
    at = endOfLine(text, at);
    add(Kind.BAD, "");
  }

  private void add(Kind kind, String value) {
    tokens.add(new Token(kind, value, source.span(start, at)));
  }
}

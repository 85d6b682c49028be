package parley.bdi.syntax;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parley.kernel.BadInputException;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;

/** The words and signs of AgentSpeak, read one ahead. */
final class Lexer {
  enum Kind {
    /** An atom, or a name with dots. */
    WORD,
    VARIABLE,
    NUMBER,
    STRING,
    QUOTED,
    SIGN,
    END
  }

  private static final String REST = "[\\p{L}\\p{M}\\p{N}_]*+";
  private static final String ATOM = "[\\p{Ll}\\p{Lo}]" + REST;
  private static final Pattern BLANK =
      Pattern.compile("[\\s\\p{Z}\\p{Cf}]++|//[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);

  /** A group for each kind, in their order. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(\\.?"
              + ATOM
              + "(?:\\."
              + ATOM
              + ")*+)|([\\p{Lu}\\p{Lt}_]"
              + REST
              + ")|([0-9]*+\\.[0-9]++(?:[eE][-+]?[0-9]++)?+|[0-9]++(?:[eE][-+]?[0-9]++)?+)"
              + "|\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"|'([^'\\n]*+)'"
              + "|(<-|:-|::|\\\\==|=\\.\\.|==|<=|>=|\\*\\*|!!|\\|&\\||\\|\\|\\||/\\*|.)",
          Pattern.DOTALL);

  private static final Kind[] KINDS = Kind.values();

  final Source source;
  private final Matcher blank;
  private final Matcher token;
  Kind kind = Kind.END;
  String text = "";
  int start;
  int end;

  /** Where the token before ends. */
  int lastEnd;

  Lexer(Source source) {
    this.source = source;
    this.blank = BLANK.matcher(source.text());
    this.token = TOKEN.matcher(source.text());
    advance();
  }

  /** Moves on, and gives the text of the token that it leaves. */
  String advance() {
    String left = text;
    int length = source.text().length();
    lastEnd = end;
    for (start = end; blank.region(start, length).lookingAt(); ) {
      start = blank.end();
    }
    if (!token.region(start, length).lookingAt()) {
      kind = Kind.END;
      text = "";
      start = lastEnd;
      return left;
    }
    int group = 1;
    while (token.start(group) < 0) {
      group++;
    }
    kind = KINDS[group - 1];
    text = kind == Kind.STRING ? token.group(group) : Name.normal(token.group(group));
    end = token.end();
    return left;
  }

  boolean at(String wordOrSign) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && text.equals(wordOrSign);
  }

  boolean skip(String wordOrSign) {
    boolean there = at(wordOrSign);
    if (there) {
      advance();
    }
    return there;
  }

  /** Takes a sign only if it touches the token before. */
  boolean skipTouching(String sign) {
    return start == lastEnd && skip(sign);
  }

  void expect(String sign) {
    if (!skip(sign)) {
      throw expected("`" + sign + "`");
    }
  }

  Span here() {
    return source.span(start, Math.max(start, end));
  }

  Span since(int from) {
    return source.span(from, Math.max(from, lastEnd));
  }

  BadInputException expected(String what) {
    return switch (kind == Kind.SIGN ? text : "") {
      case "::" -> unsupported(here(), "a namespace");
      case "|&|", "|||" -> unsupported(here(), "the operator " + text);
      case "/*" -> new BadInputException(here(), "this comment has no end", null);
      case "\"" ->
          new BadInputException(here(), "this string has no closing quote on its line", null);
      default ->
          new BadInputException(
              here(),
              "expected "
                  + what
                  + ", found "
                  + (kind == Kind.END
                      ? "the end of the file"
                      : "`" + Notation.printable(Notation.clip(here().text(), 40)) + "`"),
              null);
    };
  }

  static BadInputException unsupported(Span place, String what) {
    return new BadInputException(place, what + " is not supported", null);
  }
}

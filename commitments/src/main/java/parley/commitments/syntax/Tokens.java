package parley.commitments.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import parley.kernel.BadInputException;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;

/** The words and signs of a machine's file, and a parser's place in them. */
final class Tokens {
  enum Kind {
    WORD,
    VARIABLE,
    DURATION,
    NUMBER,
    TEXT,
    SIGN,
    END
  }

  /** Its text has no {@code $} or quotes. */
  record Token(Kind kind, String text, Span span, boolean startsLine) {}

  private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_\\u200c\\u200d]*+";
  private static final Pattern BLANK = Pattern.compile("[\\s\\p{Z}\\p{Cf}]++|//[^\\n]*+");

  /** A group for each kind, in their order. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "("
              + NAME
              + ")|\\$("
              + NAME
              + ")|([0-9]++(?:\\.[0-9]++)?+\\p{L}++)|(-?[0-9]++(?:\\.[0-9]++)?+)|\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"|(=>|\\.\\.|.)",
          Pattern.DOTALL);

  private final List<Token> tokens = new ArrayList<>();
  private int at;

  Tokens(Source source) {
    String text = source.text();
    Matcher blank = BLANK.matcher(text);
    Matcher token = TOKEN.matcher(text);
    Kind[] kinds = Kind.values();
    boolean startsLine = true;
    int end = 0;
    for (int from = 0; from < text.length(); ) {
      if (blank.region(from, text.length()).lookingAt()) {
        startsLine |= blank.group().contains("\n");
        from = blank.end();
      } else if (token.region(from, text.length()).lookingAt()) {
        int group =
            IntStream.rangeClosed(1, token.groupCount())
                .filter(it -> token.start(it) >= 0)
                .findFirst()
                .orElseThrow();
        Kind kind = kinds[group - 1];
        end = token.end();
        tokens.add(
            new Token(
                kind,
                kind == Kind.TEXT ? token.group(group) : Name.normal(token.group(group)),
                source.span(from, end),
                startsLine));
        startsLine = false;
        from = end;
      }
    }
    tokens.add(new Token(Kind.END, "", source.span(end, end), true));
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  Token take() {
    Token token = peek();
    at = Math.min(at + 1, tokens.size() - 1);
    return token;
  }

  int position() {
    return at;
  }

  void seek(int position) {
    at = position;
  }

  boolean at(Kind kind) {
    return peek().kind == kind;
  }

  boolean at(String wordOrSign) {
    return (at(Kind.WORD) || at(Kind.SIGN)) && peek().text.equals(wordOrSign);
  }

  boolean skip(String wordOrSign) {
    boolean there = at(wordOrSign);
    at += there ? 1 : 0;
    return there;
  }

  /** Takes a word that is a keyword only where another follows it on its line. */
  boolean skipBeforeWord(String keyword) {
    return peek(1).kind == Kind.WORD && !peek(1).startsLine && skip(keyword);
  }

  void expect(String sign) {
    if (!skip(sign)) {
      throw expected("`" + sign + "`");
    }
  }

  Token expect(Kind kind, String what) {
    if (!at(kind)) {
      throw expected(what);
    }
    return take();
  }

  /** One item or more, with a sign between them. */
  <T> List<T> separated(String sign, Supplier<T> item) {
    var items = new ArrayList<T>();
    do {
      items.add(item.get());
    } while (skip(sign));
    return items;
  }

  /** From the start of a token to the end of the last one taken. */
  Span since(Token first) {
    return first.span.to(tokens.get(at - 1).span);
  }

  BadInputException expected(String what) {
    Token found = peek();
    String hint =
        switch (found.kind == Kind.SIGN ? found.text : "") {
          case "#", "%", "/" -> "a comment starts with //";
          case "\"", "“", "”", "'" -> "text goes between straight quotes, on one line";
          case "!", "~", "¬" -> "write `not` in a precondition, and `-` before a fact to delete it";
          case ",", "∧" -> "join facts with &";
          case "+" -> "a fact is added by naming it";
          default -> null;
        };
    return new BadInputException(
        found.span,
        "expected "
            + what
            + ", found "
            + (found.kind == Kind.END
                ? "the end"
                : "`" + Notation.printable(Notation.clip(found.span.text(), 40)) + "`"),
        hint);
  }
}

package parley.scenes.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.scenes.syntax.Token.Kind;

/** The parsers' place in the tokens, and their way of giving up on what they are reading. */
final class Tokens {
  /** Unwinds to where parsing can start afresh. The error is already among the findings. */
  static final class Abandoned extends RuntimeException {
    Abandoned() {
      super(null, null, false, false);
    }
  }

  private final List<Token> tokens;
  private final Findings findings;
  private int at;
  private int depth;

  Tokens(List<Token> tokens, Findings findings) {
    this.tokens = tokens;
    this.findings = findings;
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

  boolean at(String wordOrSign) {
    return peek().is(wordOrSign);
  }

  boolean at(Kind kind) {
    return peek().kind() == kind;
  }

  boolean skip(String wordOrSign) {
    boolean there = at(wordOrSign);
    if (there) {
      take();
    }
    return there;
  }

  Token expect(String wordOrSign) {
    if (!at(wordOrSign)) {
      throw expected("`" + wordOrSign + "`", wordOrSign);
    }
    return take();
  }

  Token expect(Kind kind, String what) {
    if (!at(kind)) {
      throw expected(what);
    }
    return take();
  }

  /** From the start of a token to the end of the last one taken. */
  Span since(Token first) {
    return first.span().to(tokens.get(at - 1).span());
  }

  /** Items with commas between them, and perhaps one after, up to and including a closing sign. */
  <T> List<T> commasUntil(String closing, Supplier<T> item) {
    var items = new ArrayList<T>();
    while (!skip(closing)) {
      items.add(item.get());
      if (!skip(",") && !at(closing)) {
        throw expected("`,` or `" + closing + "`");
      }
    }
    return items;
  }

  /** Reads something that may hold more of its kind, within the limit on nesting. */
  <T> T nested(Supplier<T> part) {
    if (depth >= Limits.NESTING) {
      throw error(
          Problem.TOO_LARGE,
          peek().span(),
          "this nests deeper than the limit of " + Limits.NESTING + " levels",
          null);
    }
    depth++;
    try {
      return part.get();
    } finally {
      depth--;
    }
  }

  /** Gives up at the next token, and suggests one of the keywords if it looks like a slip. */
  Abandoned expected(String what, String... keywords) {
    return expectedWithHint(
        what, at(Kind.WORD) ? Spelling.suggest(peek().text(), List.of(keywords)) : null);
  }

  Abandoned expectedWithHint(String what, @Nullable String hint) {
    return at(Kind.BAD)
        ? new Abandoned()
        : error(Problem.SYNTAX, peek().span(), "expected " + what + ", found " + peek(), hint);
  }

  Abandoned error(Problem problem, Span place, String message, @Nullable String hint) {
    findings.add(problem, place, message, () -> hint);
    return new Abandoned();
  }
}

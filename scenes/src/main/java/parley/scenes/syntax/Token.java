package parley.scenes.syntax;

import parley.kernel.Notation;
import parley.kernel.Span;

/** One word or sign. Its text has no sigil or quotes, and its escapes are already undone. */
record Token(Kind kind, String text, Span span) {
  enum Kind {
    WORD,
    VARIABLE,
    AGENT,
    ROLE,
    NUMBER,
    DURATION,
    TEXT,
    SIGN,
    /** Characters that the scanner has already reported. */
    BAD,
    END
  }

  /** Whether this is the given keyword or sign. */
  boolean is(String wordOrSign) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && text.equals(wordOrSign);
  }

  @Override
  public String toString() {
    return kind == Kind.END
        ? "the end of the file"
        : "`" + Notation.printable(Notation.clip(span.text(), 40)) + "`";
  }
}

package parley.aide.notation;

import java.util.List;
import java.util.function.IntPredicate;
import parley.aide.relay.Letter;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/** The content of a letter, for a receiver that wants text or one that wants a term. */
public final class Content {
  private Content() {}

  /** As a term. Text as a reasoner wrote it is read, if it spells one. */
  public static Term term(Letter letter) {
    return letter.form() == Letter.Form.VERBATIM
        ? TermText.readOrText(letter.content().asText(), false)
        : letter.content();
  }

  /** As a fact or a pattern for an engine, which may be written in brackets too. */
  public static Term fact(Letter letter, boolean pattern) {
    if (letter.form() != Letter.Form.VERBATIM) {
      return letter.content();
    }
    String text = letter.content().asText().strip();
    if (text.startsWith("(")
        && Lisp.read(text, false) instanceof List<Term> lists
        && lists.size() == 1) {
      return Fields.ofList(lists.getFirst().asList());
    }
    return TermText.readOrText(text, pattern);
  }

  /**
   * As text. Text stands bare, unless it has a character that it must not, or would be read as
   * something else.
   */
  public static String text(Letter letter, IntPredicate forbidden) {
    Term content = letter.content();
    if (content instanceof Text
        && !has(content.asText(), forbidden)
        && (letter.form() == Letter.Form.VERBATIM || isPlain(content.asText()))) {
      return content.asText();
    }
    return TermText.write(content);
  }

  private static boolean has(String text, IntPredicate wanted) {
    for (int i = 0; i < text.length(); i++) {
      if (wanted.test(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isPlain(String text) {
    Term read = TermText.readOrText(text, false);
    return (read instanceof Text || read instanceof Symbol) && read.asText().equals(text);
  }
}

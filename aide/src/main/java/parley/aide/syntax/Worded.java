package parley.aide.syntax;

import org.jspecify.annotations.Nullable;
import parley.aide.desk.Utterance;
import parley.aide.notation.Content;
import parley.aide.relay.Letter;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.KindException;
import parley.kernel.Text;

/** A dialect in which a message is a type, some words and then any text. */
abstract class Worded extends Dialect {
  private static final class Words implements Verbs.Rest {
    private final String message;
    private int at;

    Words(String message) {
      this.message = message;
    }

    @Override
    public String word() {
      while (at < message.length() && isBlank(message.charAt(at))) {
        at++;
      }
      int start = at;
      while (at < message.length() && !isBlank(message.charAt(at))) {
        at++;
      }
      return message.substring(start, at);
    }

    private static boolean isBlank(char c) {
      return c <= ' ' || Character.isSpaceChar(c);
    }

    /** One space ends the last word. Any more belong to the text. */
    @Override
    public Letter content(String receivers, MessageType type) {
      return new Letter(
          receivers,
          type,
          new Text(message.substring(Math.min(at + 1, message.length()))),
          Letter.Form.VERBATIM);
    }
  }

  /** Reads the word for a type. */
  abstract MessageType type(String word, Lattice types);

  /** Writes it. */
  abstract String word(MessageType type, boolean fetched);

  /** Whether text with this character must be quoted. */
  abstract boolean forbids(int character);

  @Override
  protected final Utterance read(String message, Lattice types) {
    var words = new Words(message);
    String verb = words.word();
    return Verbs.read(verb, type(verb, types), words, word -> type(word, types));
  }

  @Override
  protected final @Nullable MessageType verb(String start, Lattice types) {
    try {
      return type(new Words(start).word(), types);
    } catch (KindException noType) {
      return null;
    }
  }

  @Override
  protected final String write(Letter letter, boolean fetched) {
    return word(letter.type(), fetched)
        + (fetched ? " " + letter.peer() + " " : " ")
        + writeContent(letter);
  }

  @Override
  protected final String writeContent(Letter letter) {
    return Content.text(letter, this::forbids);
  }

  @Override
  protected final Letter readContent(String content, Letter into) {
    return into.saying(new Text(content), Letter.Form.VERBATIM);
  }
}

package parley.kernel;

import java.util.HexFormat;
import java.util.StringJoiner;

/** How names and text are written in a source file, and so in everything that Parley prints. */
public final class Notation {
  private Notation() {}

  /** Whether a name may start with this character. */
  public static boolean startsName(int c) {
    return c == '_' || Character.isUnicodeIdentifierStart(c);
  }

  /** Whether a name may go on with this character. Persian and Indic words need the joiners. */
  public static boolean continuesName(int c) {
    return c == 0x200C
        || c == 0x200D
        || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
  }

  /** Text in quotes, on one line, with nothing in it that a terminal would obey. */
  public static String quote(String text) {
    return '"' + printable(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** Text with its control characters spelt out. */
  public static String printable(String text) {
    var out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> {
          if (steers(c)) {
            out.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            out.append(c);
          }
        }
      }
    }
    return out.toString();
  }

  /** Whether a character moves the cursor or turns the direction of the text after it. */
  public static boolean steers(int c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** The name of a field: bare if it is a word, otherwise in quotes. */
  public static String field(String name) {
    boolean word =
        !name.isEmpty()
            && startsName(name.codePointAt(0))
            && name.codePoints().allMatch(Notation::continuesName);
    return word ? name : quote(name);
  }

  /** The items, with commas between them. */
  public static String commas(Iterable<?> items) {
    var text = new StringJoiner(", ");
    for (Object item : items) {
      text.add(item.toString());
    }
    return text.toString();
  }

  /** A count with its noun: {@code 1 message}, {@code 2,001 messages}. */
  public static String count(long count, String noun) {
    return Limits.show(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** At most about {@code length} characters of the text, and an ellipsis if there were more. */
  public static String clip(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + "…";
  }

  /** The columns that a terminal gives some text. */
  public static int columns(String text) {
    return text.codePoints().map(Notation::columns).sum();
  }

  /** The columns that a terminal gives a character. */
  public static int columns(int c) {
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(c)
            || Character.isEmojiPresentation(c)
            || (c >= 0x3000 && c <= 0x33FF)
            || (c >= 0xAC00 && c <= 0xD7A3)
            || (c >= 0xFF01 && c <= 0xFF60);
    return wide ? 2 : 1;
  }
}

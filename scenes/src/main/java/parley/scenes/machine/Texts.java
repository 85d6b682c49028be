package parley.scenes.machine;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Numeral;
import parley.kernel.Term;
import parley.kernel.Text;

/** The built-ins on text. */
final class Texts {
  private Texts() {}

  static @Nullable Term apply(Builtin builtin, Term a, Term b) {
    return switch (builtin) {
      case TEXT -> new Text(plain(a));
      case NUMBER -> a instanceof Numeral ? a : number(a.asText());
      case SPLIT -> split(a.asText(), b.asText());
      case JOIN -> join(a.asList(), b.asText());
      case TRIM -> new Text(a.asText().strip());
      case UPPER -> new Text(a.asText().toUpperCase(Locale.ROOT));
      case LOWER -> new Text(a.asText().toLowerCase(Locale.ROOT));
      default -> throw new IllegalStateException(builtin + " is not for text");
    };
  }

  /** Text without its quotes, a name without its sign, and anything else as a scene writes it. */
  static String plain(Term value) {
    return value instanceof Text || value instanceof Name ? value.asText() : value.toString();
  }

  private static @Nullable Term number(String text) {
    try {
      return Numeral.parse(text.strip());
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  private static Term split(String text, String separator) {
    if (separator.isEmpty()) {
      throw new KindException("the separator of split is empty");
    }
    ListTerm parts = ListTerm.EMPTY;
    int from = 0;
    for (int at; (at = text.indexOf(separator, from)) >= 0; from = at + separator.length()) {
      parts = parts.append(new Text(text.substring(from, at)));
    }
    return parts.append(new Text(text.substring(from)));
  }

  private static Term join(List<Term> parts, String separator) {
    var whole = new StringJoiner(separator);
    // Once it is past the limit, the text below refuses it, and going on would only use memory.
    for (int i = 0; i < parts.size() && whole.length() <= Limits.VALUE_WEIGHT; i++) {
      whole.add(plain(parts.get(i)));
    }
    return new Text(whole.toString());
  }
}

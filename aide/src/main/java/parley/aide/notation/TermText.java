package parley.aide.notation;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * Terms as a scene writes them, with two additions that make every term writable: a symbol that is
 * no word stands in single quotes, and {@code ?name} is a variable.
 */
public final class TermText {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_?][\\p{L}\\p{M}\\p{N}_-]*+");
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]*+)(\\.[0-9]++)?([eE][-+]?[0-9]{1,4})?");

  private final Cursor in;
  private final boolean pattern;

  private TermText(String text, boolean pattern) {
    this.in = new Cursor(text);
    this.pattern = pattern;
  }

  /**
   * Reads one term, which a full stop may follow.
   *
   * @param pattern whether a bare word that starts with a capital or {@code _} is a variable too
   * @throws KindException if the text is no term
   * @throws LimitException if the term is too large or too deep
   */
  public static Term read(String text, boolean pattern) {
    var reader = new TermText(text, pattern);
    Term term = reader.term(0);
    reader.in.take('.');
    if (reader.in.peek() != Cursor.END) {
      throw reader.in.expected("the end");
    }
    return term;
  }

  /** The term that some text spells, or else that text. */
  public static Term readOrText(String text, boolean pattern) {
    try {
      Term term = read(text, pattern);
      // The full stop after one word is part of a sentence.
      return term instanceof Compound || !text.stripTrailing().endsWith(".")
          ? term
          : new Text(text);
    } catch (KindException | LimitException notATerm) {
      return new Text(text);
    }
  }

  private Term term(int depth) {
    if (in.take('"')) {
      return new Text(in.until('"', true));
    } else if (in.take('[')) {
      return elements(']', depth);
    } else if (in.take('{')) {
      return fields(depth);
    } else if (in.take('!')) {
      return new AgentName(spelling());
    } else if (in.take('%')) {
      return new RoleName(spelling());
    } else if (in.take(NUMBER) instanceof String digits) {
      return Numeral.parse(digits);
    }
    boolean bare = in.peek() != '\'';
    String name = spelling();
    if (in.touches('(')) {
      return new Compound(new Symbol(name), elements(')', depth));
    } else if (bare && (name.equals("true") || name.equals("false"))) {
      return Bool.of(name.equals("true"));
    } else if (bare
        && pattern
        && (name.startsWith("_") || Character.isUpperCase(name.codePointAt(0)))) {
      return name.equals("_") ? Patterns.ANY : new Symbol("?" + name);
    }
    return new Symbol(name);
  }

  private String spelling() {
    if (in.take('\'')) {
      return in.until('\'', true);
    } else if (in.take(WORD) instanceof String word) {
      return word;
    }
    throw in.expected("a value");
  }

  private ListTerm elements(char close, int depth) {
    ListTerm list = ListTerm.EMPTY;
    while (more(close, list.size() == 0)) {
      list = list.append(term(Limits.deeper(depth)));
    }
    return list;
  }

  private RecordTerm fields(int depth) {
    RecordTerm record = RecordTerm.EMPTY;
    while (more('}', record.size() == 0)) {
      String name = in.take('"') ? in.until('"', true) : spelling();
      in.expect(':');
      record = record.with(name, term(Limits.deeper(depth)));
    }
    return record;
  }

  private boolean more(char close, boolean first) {
    if (in.take(close)) {
      return false;
    } else if (!first && !in.take(',')) {
      throw in.expected("`,` or `" + close + "`");
    }
    return true;
  }

  /** Writes a term on one line, so that {@link #read} gives it back. */
  public static String write(Term term) {
    return switch (term) {
      case Symbol it -> spell(it);
      case AgentName it -> "!" + spell(it);
      case RoleName it -> "%" + spell(it);
      case Compound it -> spell(it.name()) + join(it.args(), "(", ")");
      case ListTerm it -> join(it, "[", "]");
      case RecordTerm it ->
          it.asMap().entrySet().stream()
              .map(field -> spell(field.getKey(), '"') + ": " + write(field.getValue()))
              .collect(Collectors.joining(", ", "{", "}"));
      case Int it when it.hasPoint() -> it + ".0";
      default -> term.toString();
    };
  }

  private static String join(ListTerm list, String open, String close) {
    return list.asList().stream()
        .map(TermText::write)
        .collect(Collectors.joining(", ", open, close));
  }

  private static String spell(Name name) {
    return spell(name.asText(), '\'');
  }

  private static String spell(String name, char quote) {
    return WORD.matcher(name).matches() && !name.equals("true") && !name.equals("false")
        ? name
        : quote
            + Notation.printable(
                name.replace("\\", "\\\\").replace(String.valueOf(quote), "\\" + quote))
            + quote;
  }
}

package parley.aide.notation;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/** Terms with variables: symbols such as {@code ?price}, or {@code ?} for any value. */
public final class Patterns {
  /** The variable that matches anything, and binds nothing. */
  public static final Symbol ANY = new Symbol("?");

  private static final Pattern VARIABLE = Pattern.compile("\\?[\\p{L}\\p{N}_-]*");

  private Patterns() {}

  /** Whether some text spells a variable. */
  public static boolean spellsVariable(String text) {
    return VARIABLE.matcher(text).matches();
  }

  /** Whether a term is a variable. */
  public static boolean isVariable(Term term) {
    return term instanceof Symbol && spellsVariable(term.asText());
  }

  /** Whether a term is text or a name, which not every language tells apart. */
  public static boolean isString(Term term) {
    return term instanceof Text || term instanceof Name;
  }

  /** Whether a value fits a pattern. A record fits if the fields that the pattern has do. */
  public static boolean match(Term pattern, Term value) {
    return match(pattern, value, new HashMap<>());
  }

  private static boolean match(Term pattern, Term value, Map<Term, Term> bound) {
    if (isVariable(pattern)) {
      return pattern.equals(ANY) || bound.computeIfAbsent(pattern, _ -> value).equals(value);
    }
    return switch (pattern) {
      case Compound it ->
          value instanceof Compound other
              && it.name().equals(other.name())
              && match(it.args(), other.args(), bound);
      case ListTerm it ->
          value instanceof ListTerm other
              && it.size() == other.size()
              && IntStream.range(0, it.size()).allMatch(i -> match(it.get(i), other.get(i), bound));
      case RecordTerm it ->
          value instanceof RecordTerm other
              && it.asMap().entrySet().stream()
                  .allMatch(field ->
                      other.get(field.getKey()) instanceof Term part
                          && match(field.getValue(), part, bound));
      default ->
          (isString(pattern) && isString(value))
              ? pattern.asText().equals(value.asText())
              : pattern.equals(value);
    };
  }
}

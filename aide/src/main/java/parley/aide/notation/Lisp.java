package parley.aide.notation;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import parley.kernel.Bool;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/** Reads the bracketed lists in which CLIPS and OPS5 write. */
public final class Lisp {
  private static final Pattern ATOM = Pattern.compile("[^\\s()\"|]++");
  private static final Pattern WHOLE = Pattern.compile("[-+]?[0-9]++");
  private static final Pattern FLOAT =
      Pattern.compile("[-+]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?");

  private final Cursor in;
  private final boolean folds;

  private Lisp(String text, boolean folds) {
    this.in = new Cursor(text);
    this.folds = folds;
  }

  /**
   * Reads a run of atoms and lists. Between bars stands a symbol of any spelling, as it does in
   * quotes after an apostrophe.
   *
   * @param folds whether a bare symbol is read in lower case, as it is the same in any
   * @throws KindException if a bracket or a quote is not closed
   */
  public static List<Term> read(String text, boolean folds) {
    var reader = new Lisp(text, folds);
    var terms = new ArrayList<Term>();
    while (reader.in.peek() != Cursor.END) {
      terms.add(reader.term(0));
    }
    return terms;
  }

  private Term term(int depth) {
    if (in.take('(')) {
      ListTerm list = ListTerm.EMPTY;
      while (!in.take(')')) {
        list = list.append(term(Limits.deeper(depth)));
      }
      return list;
    } else if (in.take('"')) {
      return new Text(in.until('"', false));
    } else if (in.take('|')) {
      return new Symbol(in.until('|', false));
    } else if (in.take(ATOM) instanceof String atom) {
      return atom.equals("'") && in.touches('"') ? new Symbol(in.until('"', false)) : atom(atom);
    }
    throw in.expected(in.peek() == Cursor.END ? "`)`" : "a value");
  }

  private Term atom(String atom) {
    if (WHOLE.matcher(atom).matches()) {
      return Numeral.parse(atom);
    } else if (FLOAT.matcher(atom).matches() && Double.isFinite(Double.parseDouble(atom))) {
      return Numeral.parse(Double.toString(Double.parseDouble(atom)));
    } else if (atom.equals("TRUE") || atom.equals("FALSE")) {
      return Bool.of(atom.equals("TRUE"));
    }
    return new Symbol(folds ? atom.toLowerCase(Locale.ROOT) : atom);
  }
}

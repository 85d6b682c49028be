package parley.scheme.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.scheme.heap.Bytes;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Wrong;
import parley.scheme.number.Numerals;

/** Reads data from text. Square brackets are brackets too. */
public final class Parser extends Scanner {
  /** Levels of nesting in a datum. */
  public static final int NESTING = 1_000;

  /** What stands in the place of a datum. */
  private enum Mark {
    CLOSE,
    DOT,
    END
  }

  /** A label, and how to fill in each use that was read before its datum ended. */
  private static final class Label {
    @Nullable Object datum;
    final List<Consumer<Object>> uses = new ArrayList<>();
  }

  private final Map<String, Label> labels = new HashMap<>();
  private int depth;

  /** Reads from an offset on, with no places. */
  public Parser(Store store, String text, int from) {
    super(store, text, from, null);
  }

  /** Reads a file, and gives each list its place. */
  public Parser(Store store, Source source) {
    super(store, source.text(), 0, source);
  }

  /** Says whether symbols are folded to lower case from here on. */
  public Parser folding(boolean on) {
    folds = on;
    return this;
  }

  /** Whether they are. */
  public boolean isFolding() {
    return folds;
  }

  /**
   * The next datum, or {@link Constant#EOF}.
   *
   * @throws Wrong if the text is none
   */
  public Object read() {
    labels.clear();
    depth = 0;
    Object datum = next();
    if (datum == Mark.CLOSE || datum == Mark.DOT) {
      throw wrong(
          at - 1, datum == Mark.DOT ? "this dot is in no list" : "this bracket closes nothing");
    }
    return datum == Mark.END ? Constant.EOF : datum;
  }

  /** Every datum that is left. */
  public List<Object> readAll() {
    var all = new ArrayList<Object>();
    for (Object datum = read(); datum != Constant.EOF; datum = read()) {
      all.add(datum);
    }
    return all;
  }

  private Object next() {
    if (++depth > NESTING) {
      throw wrong(
          at - 1, "this nests deeper than the limit of " + Limits.show(NESTING) + " levels");
    }
    Object datum = null;
    while (datum == null) {
      skipBlanks();
      int from = at;
      datum =
          at == text.length()
              ? Mark.END
              : switch (text.charAt(at++)) {
                case '(', '[' -> list(from);
                case ')', ']' -> Mark.CLOSE;
                case '\'' -> abbreviation(from, "quote");
                case '`' -> abbreviation(from, "quasiquote");
                case ',' -> {
                  boolean splices = text.startsWith("@", at);
                  at += splices ? 1 : 0;
                  yield abbreviation(from, splices ? "unquote-splicing" : "unquote");
                }
                case '"', '|' ->
                    text.charAt(--at) == '"' ? new Str(store, quoted()) : store.symbol(quoted());
                case '#' -> hash(from);
                default -> atom(token(from));
              };
    }
    depth--;
    return datum;
  }

  private Object atom(String token) {
    if (token.equals(".")) {
      return Mark.DOT;
    }
    if (Numerals.parse(store, token, 10) instanceof Object number) {
      return number;
    }
    // An accent is one name, however an editor has saved it.
    return store.symbol(Name.normal(folds ? token.toLowerCase(Locale.ROOT) : token));
  }

  private Object datum(int from) {
    Object datum = next();
    if (datum instanceof Mark) {
      throw datum == Mark.END
          ? unfinished(from, "this datum")
          : wrong(from, "a datum must follow here");
    }
    return datum;
  }

  private Pair pair(Object car) {
    var pair = new Pair(store, car, Constant.NIL);
    if (car instanceof Label label) {
      label.uses.add(datum -> pair.car = datum);
    }
    return pair;
  }

  private Object abbreviation(int from, String keyword) {
    return new Pair(store, keyword, pair(datum(from)));
  }

  private Object list(int from) {
    var head = new Pair(store, false, Constant.NIL);
    Pair last = head;
    Object item = next();
    for (; !(item instanceof Mark); item = next()) {
      Pair pair =
          source != null && last.equals(head) && !(item instanceof Label)
              ? new Pair.Written(store)
              : pair(item);
      pair.car = item;
      pair.cdr = Constant.NIL;
      last.cdr = pair;
      last = pair;
    }
    if (item == Mark.DOT && !last.equals(head)) {
      Pair end = last;
      end.cdr = datum(from);
      if (end.cdr instanceof Label label) {
        label.uses.add(datum -> end.cdr = datum);
      }
      item = next();
    }
    if (item == Mark.END) {
      throw unfinished(from, "this list");
    }
    if (item != Mark.CLOSE) {
      throw wrong(from, "a dot must stand between the last two elements of a list");
    }
    if ((text.charAt(from) == '[') != (text.charAt(at - 1) == ']')) {
      throw wrong(at - 1, "this bracket is not of the kind that opened its list");
    }
    if (head.cdr instanceof Pair.Written first) {
      first.place = span(from);
    }
    return head.cdr;
  }

  /** Null for a comment or a directive. */
  private @Nullable Object hash(int from) {
    char c = at < text.length() ? text.charAt(at) : ' ';
    if (c == '(' || text.regionMatches(true, at, "u8(", 0, 3)) {
      return c == '(' ? vector(from) : bytes(from);
    }
    if (c == '\\' || c == ';') {
      at++;
      if (c == '\\') {
        return character(from);
      }
      datum(from);
      return null;
    }
    if (c >= '0' && c <= '9') {
      return label(from);
    }
    String token = token(from);
    return switch (token.toLowerCase(Locale.ROOT)) {
      case "#t", "#true" -> true;
      case "#f", "#false" -> false;
      case "#!fold-case", "#!no-fold-case" -> {
        folds = token.length() == "#!fold-case".length();
        yield null;
      }
      default -> {
        if (Numerals.parse(store, token, 10) instanceof Object number) {
          yield number;
        }
        throw wrong(from, Notation.printable(Notation.clip(token, 40)) + " is no datum");
      }
    };
  }

  private List<Object> elements(int from) {
    at = text.indexOf('(', from) + 1;
    if (Lists.elements(store, list(from)) instanceof List<Object> items) {
      return items;
    }
    throw wrong(from, "a vector can have no dot");
  }

  private Vector vector(int from) {
    var vector = new Vector(store, elements(from).toArray());
    for (int i = 0; i < vector.length(); i++) {
      int index = i;
      if (vector.items[i] instanceof Label label) {
        label.uses.add(datum -> vector.items[index] = datum);
      }
    }
    return vector;
  }

  private Bytes bytes(int from) {
    List<Object> items = elements(from);
    var bytes = new Bytes(store, items.size());
    for (int i = 0; i < items.size(); i++) {
      if (!(items.get(i) instanceof Long it) || it < 0 || it > 255) {
        throw wrong(from, "a bytevector holds whole numbers from 0 to 255");
      }
      bytes.bytes[i] = it.byteValue();
    }
    return bytes;
  }

  private Object label(int from) {
    while (at < text.length() && Character.isDigit(text.charAt(at))) {
      at++;
    }
    String name = text.substring(from, at);
    char sign = at < text.length() ? text.charAt(at++) : ' ';
    if (sign == '#' && labels.get(name) instanceof Label known) {
      return known.datum != null ? known.datum : known;
    }
    if (sign == '=') {
      var label = new Label();
      store.allocate(100);
      labels.put(name, label);
      Object datum = datum(from);
      if (!(datum instanceof Label)) {
        label.datum = datum;
        label.uses.forEach(use -> use.accept(datum));
        return datum;
      }
    }
    throw wrong(from, "the label " + Notation.clip(name, 20) + " stands for nothing");
  }
}

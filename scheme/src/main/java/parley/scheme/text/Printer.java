package parley.scheme.text;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;
import parley.scheme.heap.Bytes;
import parley.scheme.heap.Char;
import parley.scheme.heap.Condition;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Instance;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Slots;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Vector;
import parley.scheme.number.Arithmetic;
import parley.scheme.number.Numerals;

/** Writes values, with its stack on the heap. It pays for each character as it goes. */
public final class Printer {
  /** The procedures that write. */
  public enum Style {
    DISPLAY,
    WRITE,
    WRITE_SHARED,
    WRITE_SIMPLE
  }

  /** Characters to write as they are. */
  private record Raw(String text) {}

  /** What follows an element of a list. */
  private record Tail(Object rest) {}

  /** The elements of a vector or a record, from one on. */
  private record Rest(Slots row, int from) {}

  private final Store store;
  private final Style style;
  private final int most;
  private final StringBuilder out = new StringBuilder();
  private final ArrayDeque<Object> work = new ArrayDeque<>();
  private final IdentityHashMap<Object, Integer> labels = new IdentityHashMap<>(0);
  private Set<Object> labelled = Set.of();
  private @Nullable UnaryOperator<Object> standIn;

  private Printer(Store store, Style style, int most) {
    this.store = store;
    this.style = style;
    this.most = most;
  }

  public static String symbol(String name) {
    return show(new Store(), name, Style.WRITE);
  }

  public static String string(String text) {
    var scratch = new Store();
    return show(scratch, new Str(scratch, text), Style.WRITE);
  }

  public static String show(Store store, Object value, Style style) {
    return show(store, value, style, null);
  }

  /**
   * Takes what to write in the place of each part that is no datum. If that gives the part back, it
   * is written as a string.
   */
  public static String show(
      Store store, Object value, Style style, @Nullable UnaryOperator<Object> standIn) {
    if (value instanceof Long it) {
      return it.toString();
    }
    var printer = new Printer(store, style, Store.LENGTH);
    printer.standIn = standIn;
    if (style != Style.WRITE_SIMPLE) {
      printer.labelled = Sharing.find(store, value, style == Style.WRITE_SHARED);
    }
    printer.print(value);
    store.room(printer.out.length(), 0);
    return printer.out.toString();
  }

  /** As {@code write} does, but cut short to fit in a message. */
  public static String brief(Store store, Object value) {
    var printer = new Printer(store, Style.WRITE, 200);
    printer.print(value);
    return Notation.clip(printer.out.toString(), 200);
  }

  /** What an error object, or anything else that was raised, says. */
  public static String explain(Store store, Object raised) {
    if (!(raised instanceof Condition it)) {
      return "nothing handles " + brief(store, raised);
    }
    var text =
        new StringBuilder(
            it.message instanceof Str words
                ? Notation.clip(words.toString(), 2000)
                : brief(store, it.message));
    for (Object rest = it.irritants;
        rest instanceof Pair pair && text.length() < 2000;
        rest = pair.cdr) {
      text.append(' ').append(brief(store, pair.car));
    }
    return text.toString();
  }

  private void print(Object root) {
    work.push(root);
    while (out.length() <= most && work.poll() instanceof Object next) {
      int before = out.length();
      switch (next) {
        case Raw it -> out.append(it.text);
        case Tail it -> tail(it.rest);
        case Rest it -> rest(it.row, it.from);
        default -> value(next);
      }
      store.allocate(2L * (out.length() - before));
      store.burn(1);
    }
  }

  private void tail(Object rest) {
    if (rest == Constant.NIL) {
      out.append(')');
    } else if (rest instanceof Pair pair && !labelled.contains(pair)) {
      out.append(' ');
      work.push(new Tail(pair.cdr));
      work.push(pair.car);
    } else {
      out.append(" . ");
      work.push(new Raw(")"));
      work.push(rest);
    }
  }

  private void rest(Slots row, int from) {
    if (from == row.length()) {
      out.append(row instanceof Vector ? ")" : row instanceof Instance ? ">" : "");
    } else {
      out.append(
          row instanceof Instance it ? " " + it.kind.fields[from] + ": " : from > 0 ? " " : "");
      work.push(new Rest(row, from + 1));
      work.push(row.items[from]);
    }
  }

  private void value(Object value) {
    if (labelled.contains(value)) {
      Integer known = labels.putIfAbsent(value, labels.size());
      out.append('#').append(labels.get(value)).append(known == null ? '=' : '#');
      if (known != null) {
        return;
      }
    }
    if (standIn != null && !isDatum(value)) {
      Object other = standIn.apply(value);
      out.append(
          show(store, other.equals(value) ? new Str(store, brief(store, value)) : other, style));
      return;
    }
    boolean plain = style == Style.DISPLAY;
    switch (value) {
      case Pair it -> {
        out.append('(');
        work.push(new Tail(it.cdr));
        work.push(it.car);
      }
      case Slots it when Sharing.isShown(it) -> {
        out.append(
            it instanceof Instance record
                ? "#<" + record.kind.name
                : it instanceof Vector ? "#(" : "");
        work.push(new Rest(it, 0));
      }
      case Str it when !plain ->
          Spellings.quote(it.length() > most ? Arrays.copyOf(it.codes, most) : it.codes, '"', out);
      case String it when !plain && !Spellings.isPlain(store, it) ->
          Spellings.quote(it.codePoints().toArray(), '|', out);
      case Char(int code) ->
          out.append(plain ? Character.toString(code) : Spellings.character(code));
      case Boolean it -> out.append(it ? "#t" : "#f");
      case Bytes it -> {
        store.allocate(4L * Math.min(most, it.length()));
        out.append("#u8(");
        for (int i = 0; i < it.length() && i < most; i++) {
          out.append(i == 0 ? "" : " ").append(it.bytes[i] & 0xff);
        }
        out.append(')');
      }
      case Condition it ->
          out.append("#<error ").append(it.message instanceof Str words ? words : "").append('>');
      case BigInteger it when it.bitLength() > 100L * most -> out.append("#<a large number>");
      case Object it when Arithmetic.isNumber(it) -> out.append(Numerals.show(store, it, 10));
      default -> out.append(value);
    }
  }

  /** Whether it is a pair, a vector, or an atom that reads back as it is written. */
  public static boolean isDatum(Object value) {
    return value instanceof Pair
        || value instanceof Vector
        || value instanceof String
        || value instanceof Str
        || value instanceof Char
        || value instanceof Boolean
        || value instanceof Bytes
        || value == Constant.NIL
        || Arithmetic.isNumber(value);
  }
}

package parley.scheme;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Decimal;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.scheme.heap.Char;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Quota;
import parley.scheme.heap.Ratio;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Wrong;
import parley.scheme.number.Arithmetic;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;

/**
 * Between Scheme's values and Parley's terms. A record is a list of pairs, and a compound is a list
 * that starts with its name.
 */
public final class Exchange {
  private final Store store;

  /** What each value was made from, where the value alone does not show that. */
  private final IdentityHashMap<Object, Term> origins = new IdentityHashMap<>(2);

  /** Makes one through which a compound, a record or a decimal comes back as it went in. */
  public Exchange(Store store) {
    this.store = store;
  }

  /** A number with a point is inexact, and an agent or a role is a symbol. */
  public static Object value(Store store, Term term) {
    return new Exchange(store).value(term);
  }

  /** The same, remembering. */
  public Object value(Term term) {
    Object value =
        switch (term) {
          case Int it when !it.hasPoint() -> Long.valueOf(it.asLong());
          case Numeral it ->
              it instanceof Decimal && it.asDecimal().scale() <= 0
                  ? Arithmetic.normal(it.asDecimal().toBigInteger())
                  : (Object) it.asDecimal().doubleValue();
          case Bool it -> Boolean.valueOf(it.asBoolean());
          case Text it -> new Str(store, it.asText());
          case Name it -> it.asText().intern();
          case ListTerm it -> Lists.of(store, it.asList().stream().map(this::value).toList());
          case RecordTerm it ->
              Lists.of(
                  store,
                  it.asMap().entrySet().stream()
                      .map(field ->
                          new Pair(store, field.getKey().intern(), value(field.getValue())))
                      .toList());
          case Compound it -> new Pair(store, it.name().asText().intern(), value(it.args()));
          default -> term.toString().intern();
        };
    if (value instanceof Double || (value instanceof Pair && !(term instanceof ListTerm))) {
      origins.put(value, term);
    }
    return value;
  }

  /**
   * A list of pairs that start with symbols is a record, if one of them is no list.
   *
   * @throws Wrong if it is no data
   */
  public static Term term(Store store, Object value) {
    return new Exchange(store).term(value, ListTerm.EMPTY);
  }

  /** The same, but a compound or a record if it can be read so, and the model is one. */
  public Term term(Object value, Term model) {
    return term(value, model, 0);
  }

  private Term term(Object value, Term model, int depth) {
    store.allocate(32);
    Term like = origins.getOrDefault(value, model);
    return switch (value) {
      case Long it -> Int.of(it);
      case BigInteger it when it.bitLength() < 4 * Limits.DIGITS -> Numeral.of(new BigDecimal(it));
      case Ratio it -> term(Arithmetic.inexact(store, it), model, depth);
      case Double it when Double.isFinite(it) ->
          origins.containsKey(it) ? like : Numeral.of(BigDecimal.valueOf(it));
      case Boolean it -> Bool.of(it);
      case String it -> new Symbol(it);
      case Char(int code) -> new Text(Character.toString(code));
      case Str it -> {
        store.allocate(2L * it.length());
        yield new Text(it.toString());
      }
      case Vector it -> list(Arrays.asList(it.items), depth);
      default -> {
        if (!(Lists.elements(store, value) instanceof List<Object> items)) {
          throw new Wrong("this cannot leave Scheme:", value);
        } else if (like instanceof Compound
            && value instanceof Pair it
            && it.car instanceof String name) {
          yield new Compound(new Symbol(name), list(items.subList(1, items.size()), depth));
        }
        yield items.stream().allMatch(it -> it instanceof Pair field && field.car instanceof String)
                && (like instanceof RecordTerm
                    || items.stream().anyMatch(it -> Lists.length(store, it) < 0))
            ? record(items, depth)
            : list(items, depth);
      }
    };
  }

  /** A term as Scheme writes its value. */
  public static String written(Term term) {
    var scratch = new Store();
    return Printer.show(scratch, value(scratch, term), Printer.Style.WRITE);
  }

  /** The term that is written as a text, or null if there is none. */
  public static @Nullable Term data(String written) {
    var scratch = new Store();
    scratch.refuel(100L * written.length(), 0, Quota.NONE);
    try {
      Term term = term(scratch, new Parser(scratch, written, 0).read());
      return written(term).equals(written) ? term : null;
    } catch (Wrong | LimitException | KindException none) {
      return null;
    }
  }

  private ListTerm list(List<Object> items, int depth) {
    return ListTerm.copyOf(
        items.stream().map(item -> term(item, ListTerm.EMPTY, Limits.deeper(depth))).toList());
  }

  private Term record(List<Object> fields, int depth) {
    RecordTerm record = RecordTerm.EMPTY;
    for (Object field : fields.reversed()) {
      record =
          record.with(
              (String) ((Pair) field).car,
              term(((Pair) field).cdr, ListTerm.EMPTY, Limits.deeper(depth)));
    }
    return record;
  }
}

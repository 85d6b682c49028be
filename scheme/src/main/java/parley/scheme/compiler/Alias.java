package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Walker;

/**
 * An identifier that one use of a macro has put in. Unless that use binds it, it means what it did
 * where the macro was made.
 */
public final class Alias extends Thing {
  Object original = "";
  String symbol = "";
  @Nullable Environment home;

  /** If a local is bound to it: a name for that which no other local of its form has. */
  String spelling = "";

  public Alias(Store store) {
    super(store);
  }

  Alias(Store store, Object original, Environment home) {
    super(store);
    this.original = original;
    this.symbol = Environment.name(original);
    this.home = home;
  }

  /** A datum with a symbol in the place of each alias. */
  public static Object strip(Store store, Object datum) {
    return strip(store, datum, false, 0);
  }

  /**
   * The same for source that is to be compiled again, in which the variables that macros have bound
   * must stay apart.
   */
  public static Object spell(Store store, Object datum) {
    return strip(store, datum, true, 0);
  }

  private static Object strip(Store store, Object datum, boolean apart, int depth) {
    store.burn(1);
    Expander.checkDepth(depth);
    if (datum instanceof Vector.Expanded it) {
      return new Vector(
          store, Stream.of(it.items).map(item -> strip(store, item, apart, depth + 1)).toArray());
    }
    if (!(datum instanceof Pair.Expanded)) {
      return datum instanceof Alias it
          ? (apart && !it.spelling.isEmpty() ? it.spelling : it.symbol)
          : datum;
    }
    var items = new ArrayList<Object>();
    Object rest = datum;
    for (; rest instanceof Pair.Expanded pair; rest = pair.cdr) {
      store.allocate(4);
      items.add(strip(store, pair.car, apart, depth + 1));
    }
    return Lists.of(store, items, strip(store, rest, apart, depth + 1));
  }

  @Override
  public void walk(Walker walker) {
    original = walker.part(original);
    symbol = walker.part(symbol);
    home = walker.part(home);
    spelling = walker.part(spelling);
  }

  @Override
  public String toString() {
    return symbol;
  }
}

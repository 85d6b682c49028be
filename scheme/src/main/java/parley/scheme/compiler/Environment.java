package parley.scheme.compiler;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;

/** What gives identifiers their meanings. An identifier is a symbol or an {@link Alias}. */
public abstract sealed class Environment extends Thing permits Scope, Top {
  Environment(Store store) {
    super(store);
  }

  static boolean isIdentifier(Object datum) {
    return datum instanceof String || datum instanceof Alias;
  }

  /** The symbol that an identifier was written as. */
  static String name(Object identifier) {
    return identifier instanceof Alias it ? it.symbol : (String) identifier;
  }

  /** A {@link Local}, a {@link Keyword}, or the cell of a global variable. */
  final Object resolve(Store store, Object identifier) {
    Environment where = this;
    for (Object wanted = identifier; ; ) {
      if (where instanceof Scope scope) {
        if (scope.find(store, wanted) instanceof Object meaning) {
          return meaning;
        }
        where = Objects.requireNonNull(scope.parent);
      } else if (wanted instanceof Alias alias) {
        store.burn(1);
        wanted = alias.original;
        where = Objects.requireNonNull(alias.home);
      } else {
        Cell cell = ((Top) where).cell(store, (String) wanted);
        return cell.value instanceof Keyword ? cell.value : cell;
      }
    }
  }

  /**
   * Whether a datum here means what an identifier does elsewhere. Globals of one name count as the
   * same.
   */
  final boolean means(Store store, Object datum, Environment elsewhere, Object identifier) {
    if (!isIdentifier(datum)) {
      return false;
    }
    Object mine = resolve(store, datum);
    Object theirs = elsewhere.resolve(store, identifier);
    return (mine instanceof Cell a && theirs instanceof Cell b)
        ? a.name.equals(b.name)
        : mine.equals(theirs);
  }

  /** Whether a datum here is a list that starts with a keyword. */
  public final boolean isSyntax(Store store, Object datum) {
    return keyword(store, datum) != null;
  }

  final @Nullable Keyword keyword(Store store, Object datum) {
    return datum instanceof Pair pair
            && isIdentifier(pair.car)
            && resolve(store, pair.car) instanceof Keyword it
        ? it
        : null;
  }
}

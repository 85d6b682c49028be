package parley.commitments.rules;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * A set of facts in the order of their coming. An index, by name or by one argument, is made when a
 * query first needs it.
 */
final class Facts {
  /** The facts of one name, and those by each argument that has been asked for. */
  private record Table(Set<Term> all, Map<Integer, Shelf<Term>> byPosition) {}

  /** A table that is no larger is simply searched. */
  private static final int SMALL = 8;

  private final Set<Term> all = new LinkedHashSet<>();
  private final Map<Symbol, Table> tables = new HashMap<>();

  boolean contains(Term fact) {
    return all.contains(fact);
  }

  Set<Term> all() {
    return Collections.unmodifiableSet(all);
  }

  void add(Term fact) {
    if (all.add(fact)
        && fact instanceof Compound it
        && tables.get(it.name()) instanceof Table table) {
      table.all.add(fact);
      table.byPosition.forEach((position, index) -> index.add(key(fact, position), fact));
    }
  }

  boolean remove(Term fact) {
    boolean was = all.remove(fact);
    if (was && fact instanceof Compound it && tables.get(it.name()) instanceof Table table) {
      table.all.remove(fact);
      table.byPosition.forEach((position, index) -> index.remove(key(fact, position), fact));
    }
    return was;
  }

  /** A fact of the same name with fewer arguments stands under itself. */
  private static Term key(Term fact, int position) {
    ListTerm args = ((Compound) fact).args();
    return position < args.size() ? args.get(position) : fact;
  }

  Set<Term> named(Symbol name) {
    return table(name).all;
  }

  private Table table(Symbol name) {
    return tables.computeIfAbsent(
        name,
        _ ->
            new Table(
                all.stream()
                    .filter(fact -> fact instanceof Compound it && it.name().equals(name))
                    .collect(Collectors.toCollection(LinkedHashSet::new)),
                new HashMap<>()));
  }

  private static Shelf<Term> index(Table table, int position) {
    return table.byPosition.computeIfAbsent(
        position,
        _ -> {
          var index = new Shelf<Term>();
          table.all.forEach(fact -> index.add(key(fact, position), fact));
          return index;
        });
  }

  /** Offers the bindings for each fact that fits a shape, until one is taken. */
  boolean match(Shape shape, @Nullable Term[] bound, Predicate<@Nullable Term[]> take) {
    if (shape.ground(bound) instanceof Term fact) {
      return all.contains(fact) && take.test(bound);
    }
    Set<Term> fewest = all;
    if (shape instanceof Shape.Node(Symbol name, List<Shape> args)) {
      Table table = table(name);
      fewest = table.all;
      for (int i = args.size() - 1; i >= 0 && fewest.size() > SMALL; i--) {
        if (args.get(i).ground(bound) instanceof Term value) {
          Set<Term> some = index(table, i).get(value);
          fewest = some.size() < fewest.size() ? some : fewest;
        }
      }
    }
    for (Term fact : fewest) {
      @Nullable Term[] tried = bound.clone();
      if (shape.bind(fact, tried) && take.test(tried)) {
        return true;
      }
    }
    return false;
  }
}

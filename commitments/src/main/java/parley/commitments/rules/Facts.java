package parley.commitments.rules;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.Symbol;
import parley.kernel.Term;

/** A set of facts in the order of their coming, with an index by name and by each argument. */
final class Facts {
  /** All the facts of a name, if {@code value} is null; or those with it as one argument. */
  private record Key(Symbol name, int position, @Nullable Term value) {}

  private final Set<Term> all = new LinkedHashSet<>();
  private final Shelf<Key> index = new Shelf<>();

  boolean contains(Term fact) {
    return all.contains(fact);
  }

  Set<Term> all() {
    return Collections.unmodifiableSet(all);
  }

  boolean add(Term fact) {
    boolean isNew = all.add(fact);
    if (isNew) {
      keys(fact, key -> index.add(key, fact));
    }
    return isNew;
  }

  boolean remove(Term fact) {
    boolean was = all.remove(fact);
    if (was) {
      keys(fact, key -> index.remove(key, fact));
    }
    return was;
  }

  private static void keys(Term fact, Consumer<Key> each) {
    if (fact instanceof Compound it) {
      each.accept(new Key(it.name(), 0, null));
      for (int i = 0; i < it.args().size(); i++) {
        each.accept(new Key(it.name(), i, it.args().get(i)));
      }
    }
  }

  Set<Term> named(Symbol name) {
    return index.get(new Key(name, 0, null));
  }

  /** Offers the bindings for each fact that fits a shape, until one is taken. */
  boolean match(Shape shape, @Nullable Term[] bound, Predicate<@Nullable Term[]> take) {
    if (shape.ground(bound) instanceof Term fact) {
      return all.contains(fact) && take.test(bound);
    }
    Set<Term> fewest = all;
    if (shape instanceof Shape.Node(Symbol name, List<Shape> args)) {
      fewest = named(name);
      for (int i = 0; i < args.size(); i++) {
        if (args.get(i).ground(bound) instanceof Term value) {
          Set<Term> some = index.get(new Key(name, i, value));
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

package parley.scheme.compiler;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Store;
import parley.scheme.heap.Walker;

/** The names that one form binds. */
public final class Scope extends Environment {
  @Nullable Environment parent;

  /** Identifiers and their meanings, by turns. */
  private Object[] bindings = {};

  private int size;

  /** Whether a local macro is known in it. */
  boolean hasMacro;

  public Scope(Store store) {
    super(store);
  }

  Scope(Store store, Environment parent) {
    super(store);
    this.parent = parent;
    this.hasMacro = parent instanceof Scope it && it.hasMacro;
  }

  @Nullable Object find(Store store, Object identifier) {
    store.burn(1 + size / 64);
    for (int i = size - 2; i >= 0; i -= 2) {
      if (Equality.same(bindings[i], identifier)) {
        return bindings[i + 1];
      }
    }
    return null;
  }

  Stream<Local> locals() {
    return Stream.of(bindings).filter(Local.class::isInstance).map(Local.class::cast);
  }

  void bind(Store store, Object identifier, Object meaning) {
    hasMacro |= meaning instanceof Keyword;
    store.allocate(16);
    bindings = size == bindings.length ? Arrays.copyOf(bindings, 2 * size + 2) : bindings;
    bindings[size++] = identifier;
    bindings[size++] = meaning;
  }

  @Override
  public void walk(Walker walker) {
    parent = walker.part(parent);
    bindings = walker.part(bindings);
    size = walker.number(size);
    hasMacro = walker.flag(hasMacro);
  }
}

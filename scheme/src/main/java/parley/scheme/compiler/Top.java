package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Store;
import parley.scheme.heap.Trie;
import parley.scheme.heap.Walker;

/** The top level of a program or a library. A global that holds a {@link Keyword} is one. */
public final class Top extends Environment {
  /**
   * Holds the cells by name, or false. So a world's names change, and are undone, as its variables
   * are.
   */
  private Cell table;

  public Top(Store store) {
    super(store);
    table = new Cell(store, "", false, null);
  }

  /** Starts with the names of another. */
  public void inherit(Top other) {
    table.value = other.table.value;
  }

  /** The cells by name, as they now are. */
  public @Nullable Trie table() {
    return table.value instanceof Trie it ? it : null;
  }

  public @Nullable Cell find(String name) {
    return Trie.find(table(), name.hashCode(), name, 0) instanceof Trie.Leaf leaf
        ? (Cell) leaf.value
        : null;
  }

  /** The names that have a value. */
  public List<String> names() {
    var names = new ArrayList<String>();
    Trie.compare(
        null,
        table(),
        (_, leaf) -> {
          if (leaf != null && ((Cell) leaf.value).value != Constant.UNBOUND) {
            names.add((String) leaf.key);
          }
        });
    return names;
  }

  /** The cell of a name, which has no value if the name is new. */
  public Cell cell(Store store, String name) {
    return find(name) instanceof Cell known
        ? known
        : store.mayChange(table)
            ? fresh(store, name)
            : new Cell(store, name, Constant.UNBOUND, this);
  }

  /** The cell that a definition fills, which is never an imported one. */
  public Cell own(Store store, String name) {
    return find(name) instanceof Cell known && equals(known.home) ? known : fresh(store, name);
  }

  private Cell fresh(Store store, String name) {
    var cell = new Cell(store, name, Constant.UNBOUND, this);
    bind(store, name, cell);
    return cell;
  }

  /** Lets a name stand for a cell, which may be another top level's. */
  public void bind(Store store, String name, Cell cell) {
    table.set(store, Trie.with(store, table(), name.hashCode(), name, 0, cell));
  }

  @Override
  public void walk(Walker walker) {
    table = walker.part(table);
  }

  @Override
  public String toString() {
    return "#<environment>";
  }
}

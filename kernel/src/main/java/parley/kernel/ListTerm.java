package parley.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list of terms. Lists share their storage, so a loop that builds one with {@link #append} or
 * walks one with {@link #rest} takes linear time.
 */
public final class ListTerm extends Term {
  /** The list of nothing. */
  public static final ListTerm EMPTY = owning(new Term[0]);

  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(Term[].class);

  private final Term[] cells;
  private final int from;
  private final int size;
  private final int weight;
  private final int depth;

  private ListTerm(Term[] cells, int from, int size, long weight, int depth) {
    this.cells = cells;
    this.from = from;
    this.size = size;
    this.weight = Limits.checkWeight(weight);
    this.depth = depth;
  }

  /** The list of these elements. */
  public static ListTerm copyOf(Collection<? extends Term> elements) {
    return owning(elements.toArray(new Term[0]));
  }

  /** The list of these elements. The caller gives the array up, and must never write to it. */
  public static ListTerm owning(Term[] elements) {
    long weight = PART;
    int deepest = 0;
    for (Term element : elements) {
      weight += element.weight();
      deepest = Math.max(deepest, element.depth());
    }
    return new ListTerm(elements, 0, elements.length, weight, Limits.deeper(deepest));
  }

  /** This list with one more element at its end. */
  public ListTerm append(Term element) {
    long heavier = (long) weight + element.weight();
    int deeper = Math.max(depth, Limits.deeper(element.depth()));
    int end = from + size;
    // The first list to ask for the free cell after its end gets it; any other must copy.
    if (end < cells.length && CELL.compareAndSet(cells, end, null, element)) {
      return new ListTerm(cells, from, size + 1, heavier, deeper);
    }
    var grown = new Term[size + size / 2 + 2];
    System.arraycopy(cells, from, grown, 0, size);
    grown[size] = element;
    return new ListTerm(grown, 0, size + 1, heavier, deeper);
  }

  /** This list without its first element, which it must have. */
  public ListTerm rest() {
    int lighter = weight - get(0).weight();
    // Once half the storage lies behind the list, a copy lets the dropped elements go.
    return from >= size - 1
        ? owning(Arrays.copyOfRange(cells, from + 1, from + size))
        : new ListTerm(cells, from + 1, size - 1, lighter, depth);
  }

  /** Whether this list was made from a value without copying. */
  @SuppressWarnings("ReferenceEquality")
  public boolean sharesStorageWith(Term other) {
    return other instanceof ListTerm list && list.cells == cells;
  }

  /** What tells whether two lists share storage, for counting memory once. */
  Object storage() {
    return cells;
  }

  /** The element at an index, counted from 0. */
  public Term get(int index) {
    return cells[from + Objects.checkIndex(index, size)];
  }

  /** The number of elements. */
  public int size() {
    return size;
  }

  @Override
  public int weight() {
    return weight;
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public List<Term> asList() {
    return new View();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ListTerm that
        && Arrays.equals(cells, from, from + size, that.cells, that.from, that.from + that.size);
  }

  @Override
  public int hashCode() {
    return asList().hashCode();
  }

  @Override
  public String toString() {
    return "[" + Notation.commas(asList()) + "]";
  }

  private final class View extends AbstractList<Term> implements RandomAccess {
    @Override
    public Term get(int index) {
      return ListTerm.this.get(index);
    }

    @Override
    public int size() {
      return size;
    }
  }
}

package parley.dialogue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Source;

/**
 * A list, perhaps endless, in which each cell and each element is computed when it is first needed,
 * and then kept. To go past an element does not compute it. No element is null.
 *
 * <p>Whoever holds a cell holds all that have been computed after it. So keep no variable that
 * points to the start of a long list.
 *
 * @param <T> the type of the elements
 */
public sealed class LazyList<T> extends Link<T> implements Iterable<T> permits Inbox.Slot {
  private static final LazyList<Object> EMPTY = new LazyList<>(null, null);

  LazyList(@Nullable Object head, @Nullable LazyList<T> tail) {
    super(head, tail, null);
  }

  LazyList(Source<T> source) {
    super(null, null, source);
  }

  /** The list of nothing. */
  @SuppressWarnings("unchecked")
  public static <T> LazyList<T> empty() {
    return (LazyList<T>) EMPTY;
  }

  /** The list of one element. */
  public static <T> LazyList<T> of(T element) {
    return cons(element, empty());
  }

  /** The list of some elements. */
  @SafeVarargs
  public static <T> LazyList<T> of(T... elements) {
    LazyList<T> list = empty();
    for (int i = elements.length - 1; i >= 0; i--) {
      list = cons(elements[i], list);
    }
    return list;
  }

  /** An element, and then a list. */
  public static <T> LazyList<T> cons(T head, LazyList<T> tail) {
    Objects.requireNonNull(head, "an element is null");
    return new LazyList<>(
        head instanceof Lazy<?> ? Lazy.of(head) : head, Objects.requireNonNull(tail));
  }

  /** A delayed element, and then a list. */
  public static <T> LazyList<T> delayed(Lazy<? extends T> head, LazyList<T> tail) {
    return new LazyList<>(Objects.requireNonNull(head), Objects.requireNonNull(tail));
  }

  /** The list of some delayed elements. */
  public static <T> LazyList<T> delayed(List<? extends Lazy<? extends T>> elements) {
    LazyList<T> list = empty();
    for (Lazy<? extends T> element : elements.reversed()) {
      list = delayed(element, list);
    }
    return list;
  }

  /** The list that a pure computation gives, once it is needed. */
  public static <T> LazyList<T> later(Supplier<LazyList<T>> computation) {
    return new LazyList<>(computation::get);
  }

  /** The elements of a collection, or of anything else, each fetched when its cell is needed. */
  public static <T> LazyList<T> from(Iterable<? extends T> elements) {
    return later(() -> from(elements.iterator()));
  }

  /** What an iterator has left, each fetched when its cell is needed. */
  public static <T> LazyList<T> from(Iterator<? extends T> elements) {
    return new LazyList<>(
        () -> elements.hasNext() ? cons(elements.next(), from(elements)) : empty());
  }

  /** The numbers from the first up to, but short of, the end. */
  public static LazyList<Long> range(long first, long end) {
    return new LazyList<>(() -> first < end ? cons(first, range(first + 1, end)) : empty());
  }

  /** The endless list in which each element is a function of the one before. */
  public static <T> LazyList<T> iterate(T first, UnaryOperator<T> next) {
    return cons(first, new LazyList<>(() -> iterate(next.apply(first), next)));
  }

  /**
   * Whether it has no element.
   *
   * @throws KnotException if the answer needs itself
   */
  public final boolean isEmpty() {
    if (pending != null) {
      force();
    }
    return head == null;
  }

  /** Whether {@link #isEmpty} needs to compute nothing, and to wait for nothing. */
  public final boolean isComputed() {
    return target().pending == null;
  }

  /**
   * Its first element.
   *
   * @throws NoSuchElementException if it is empty
   */
  public final T head() {
    return valueOf(element());
  }

  /** Its first element, to pass on without computing it. */
  @SuppressWarnings("unchecked")
  public final Lazy<T> lazyHead() {
    Object element = element();
    return element instanceof Lazy<?> lazy ? (Lazy<T>) lazy : Lazy.of((T) element);
  }

  /**
   * All but its first element.
   *
   * @throws NoSuchElementException if it is empty
   */
  public final LazyList<T> tail() {
    element();
    return Objects.requireNonNull(tail);
  }

  /** The element at an index, counted from 0. */
  public final T get(long index) {
    // A loop of its own lets the JIT compiler free the cells that it has passed.
    LazyList<T> rest = index < 0 ? empty() : this;
    for (long left = index; left > 0; left--) {
      rest = rest.tail();
    }
    return rest.head();
  }

  /** What follows so many elements, or nothing. It reads their cells now. */
  public final LazyList<T> drop(long count) {
    if (count < 0) {
      throw new IllegalArgumentException("a list has no place " + count);
    }
    LazyList<T> rest = this;
    for (long left = count; left > 0 && !rest.isEmpty(); left--) {
      rest = rest.tail();
    }
    return rest;
  }

  /** The index of the first element that passes a test, or -1. */
  public final long indexOf(Predicate<? super T> test) {
    long index = 0;
    for (T element : this) {
      if (test.test(element)) {
        return index;
      }
      index++;
    }
    return -1;
  }

  /**
   * All but the element at an index. It reads the cells up to there now.
   *
   * @throws NoSuchElementException if the list is shorter
   */
  public final LazyList<T> without(long index) {
    LazyList<T> rest = drop(index).tail();
    var before = new ArrayDeque<Object>();
    for (LazyList<T> cell = this; before.size() < index; cell = cell.tail()) {
      before.push(cell.element());
    }
    for (Object element : before) {
      rest = new LazyList<>(element, rest);
    }
    return rest;
  }

  /** At most its first so many elements. */
  public final LazyList<T> take(long count) {
    return count <= 0
        ? empty()
        : new LazyList<>(() -> isEmpty() ? this : new LazyList<>(head, tail().take(count - 1)));
  }

  /** This list, and then another. */
  public final LazyList<T> append(LazyList<T> rest) {
    return new LazyList<>(() -> isEmpty() ? rest : new LazyList<>(head, tail().append(rest)));
  }

  /** A function of each element, which is computed only for those that are needed. */
  public final <U> LazyList<U> map(Function<? super T, ? extends U> function) {
    return new LazyList<>(
        () -> isEmpty() ? empty() : delayed(lazyHead().<U>map(function), tail().<U>map(function)));
  }

  /** The elements that pass a test. */
  public final LazyList<T> filter(Predicate<? super T> test) {
    return new LazyList<>(() -> {
      if (isEmpty()) {
        return this;
      }
      return test.test(head()) ? new LazyList<>(head, tail().filter(test)) : tail().filter(test);
    });
  }

  /** All its elements, so it must end. */
  public final List<T> toList() {
    var all = new ArrayList<T>();
    forEach(all::add);
    return Collections.unmodifiableList(all);
  }

  /** Goes through the elements, and holds none that it has passed. */
  @Override
  public final Iterator<T> iterator() {
    return new Cursor<>(this);
  }

  /** Its start, as far as that has been computed. */
  @Override
  public final String toString() {
    var shown = new StringJoiner(", ", "[", "]");
    LazyList<T> cell = target();
    for (int i = 0; i < Limits.REPORTED && cell.head != null; i++) {
      shown.add(cell.head.toString());
      cell = cell.tail().target();
    }
    return (cell.isKnownEmpty() ? shown : shown.add("…")).toString();
  }

  final Object element() {
    if (isEmpty()) {
      throw new NoSuchElementException("the list has ended");
    }
    return Objects.requireNonNull(head);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T valueOf(Object element) {
    return (T) (element instanceof Lazy<?> lazy ? lazy.get() : element);
  }

  private static final class Cursor<T> implements Iterator<T> {
    private LazyList<T> rest;

    Cursor(LazyList<T> rest) {
      this.rest = rest;
    }

    @Override
    public boolean hasNext() {
      return !rest.isEmpty();
    }

    @Override
    public T next() {
      T element = rest.head();
      rest = rest.tail();
      return element;
    }
  }
}

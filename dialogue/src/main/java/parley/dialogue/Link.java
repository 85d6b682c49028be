package parley.dialogue;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one cell of a lazy list is computed. A cell that turns out to be another points to it, so a
 * chain of such cells takes no stack, and what is passed can be freed.
 */
@SuppressWarnings("ReferenceEquality")
abstract class Link<T> extends Suspension {
  /** What a cell is to be. */
  interface Source<T> {
    /** Gives another cell; or the one that has asked, after it has changed that. */
    LazyList<T> unfold();

    default @Nullable String name() {
      return null;
    }
  }

  /** The element, or a {@link Lazy} of it. Null in the empty list. */
  @Nullable Object head;

  @Nullable LazyList<T> tail;

  /** A source, another cell, or null once it is computed. */
  @Nullable Object pending;

  Link(@Nullable Object head, @Nullable LazyList<T> tail, @Nullable Source<T> source) {
    this.head = head;
    this.tail = tail;
    this.pending = source;
  }

  final void fill(@Nullable Object element, @Nullable LazyList<T> rest) {
    head = element;
    tail = rest;
    pending = null;
  }

  /** Whether it can be seen to be empty, without computing anything. */
  final boolean isKnownEmpty() {
    return pending == null && head == null;
  }

  /** The cell that stands for this one. */
  @SuppressWarnings("unchecked")
  final LazyList<T> target() {
    var cell = (LazyList<T>) this;
    while (cell.pending instanceof LazyList<?> other) {
      cell = (LazyList<T>) other;
    }
    return cell;
  }

  /** Lets the source of this cell work once, and gives the cell that then stands for it. */
  @SuppressWarnings("unchecked")
  final LazyList<T> unfold() {
    var source = (Source<T>) Objects.requireNonNull(pending);
    LazyList<T> next = source.unfold().target();
    if (next != this) {
      pending = next;
    } else if (pending == source) {
      throw new KnotException(name());
    }
    return next;
  }

  @Override
  final void compute() {
    LazyList<T> cell = target();
    while (cell.pending != null) {
      if (cell == this) {
        cell = unfold();
      } else {
        pending = cell;
        cell = cell.unfoldAlone();
      }
    }
    fill(cell.head, cell.tail);
  }

  final LazyList<T> unfoldAlone() {
    if (busy) {
      throw new KnotException(name());
    }
    busy = true;
    try {
      return unfold();
    } finally {
      busy = false;
    }
  }

  @Override
  final @Nullable String name() {
    return target().pending instanceof Source<?> source ? source.name() : null;
  }
}

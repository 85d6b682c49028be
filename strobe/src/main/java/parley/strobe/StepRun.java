package parley.strobe;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import parley.dialogue.LazyList;
import parley.dialogue.Turn;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.scheme.Exchange;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Mutable;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Wrong;

/** One run of a taught step: its inputs on the way into Scheme, and its turn on the way out. */
final class StepRun {
  private static final Term MESSAGE = new Compound(Symbol.NULL, ListTerm.EMPTY);

  private final Store store;
  private final Exchange exchange;
  private final Term state;
  private final List<LazyList<Term>> cells = new ArrayList<>();

  /** The index of each cell of the stream, and of each promise of an element. */
  private final IdentityHashMap<Object, Integer> marks = new IdentityHashMap<>();

  /** The message that each value came from. */
  private final IdentityHashMap<Object, Term> read = new IdentityHashMap<>();

  /**
   * The step has returned. SRFI 41 can only find where its unused inputs go on by computing that
   * cell, so now the first that has not arrived is made up.
   */
  private boolean settling;

  StepRun(Store store, LazyList<Term> inputs, Term state) {
    this.store = store;
    this.exchange = new Exchange(store);
    this.state = state;
    cells.add(inputs);
  }

  Object state() {
    return exchange.value(state);
  }

  void settle() {
    settling = true;
  }

  private LazyList<Term> cell(int index) {
    while (cells.size() <= index) {
      cells.add(cells.getLast().tail());
    }
    return cells.get(index);
  }

  boolean has(int index) {
    return (settling && !cell(index).isComputed()) || !cell(index).isEmpty();
  }

  Object input(int index) {
    if (!cell(index).isComputed()) {
      throw new Wrong("the unused inputs must be some messages and then a tail of the inputs");
    }
    Object value = exchange.value(cell(index).head());
    if (!(value instanceof Mutable)) {
      read.put(value, cell(index).head());
    }
    return value;
  }

  Object mark(Object part, int index) {
    marks.put(part, index);
    return part;
  }

  Object marked(Object part) {
    return marks.get(part) instanceof Integer index ? (Object) index.longValue() : false;
  }

  /** Takes what {@code %run-step} has given. */
  Turn<Term, Term, Term> turn(Object end) {
    if (!(end instanceof Vector parts) || !settling) {
      throw new Wrong("a step has left by a continuation");
    }
    Object[] items = parts.items;
    return Turn.of(
        list(items[0]), list(items[1]), exchange.term(items[2], state), !items[3].equals(false));
  }

  /** Takes what {@code %elements} has given. */
  private LazyList<Term> list(Object elements) {
    List<Object> all = Objects.requireNonNull(Lists.elements(store, elements));
    LazyList<Term> list =
        all.getLast() instanceof Long index ? cell(index.intValue()) : LazyList.empty();
    for (Object element : all.subList(0, all.size() - 1).reversed()) {
      list =
          element instanceof Long index
              ? LazyList.delayed(cell(index.intValue()).lazyHead(), list)
              : LazyList.cons(message(((Pair) element).car), list);
    }
    return list;
  }

  private Term message(Object value) {
    return read.get(value) instanceof Term same ? same : exchange.term(value, MESSAGE);
  }
}

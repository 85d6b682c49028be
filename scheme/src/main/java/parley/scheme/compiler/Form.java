package parley.scheme.compiler;

import java.util.List;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/** A list that starts with a keyword, as its rule reads it. Part 0 is the keyword. */
record Form(Expander expander, List<Object> parts, Environment scope, Pair whole) {
  static final int MANY = Integer.MAX_VALUE;

  Store store() {
    return expander.store;
  }

  int size() {
    return parts.size();
  }

  Object get(int index) {
    return parts.get(index);
  }

  List<Object> from(int index) {
    return parts.subList(index, parts.size());
  }

  Wrong wrong(String message, Object... irritants) {
    return expander.wrong(message, irritants);
  }

  Wrong malformed() {
    return wrong(Environment.name(get(0)) + " is not written this way:", whole);
  }

  /** Checks how many parts follow the keyword. */
  Form takes(int least, int most) {
    if (size() - 1 < least || size() - 1 > most) {
      throw malformed();
    }
    return this;
  }

  /** The elements of some list within it. */
  List<Object> list(Object datum, int least, int most) {
    if (Lists.elements(store(), datum) instanceof List<Object> items
        && items.size() >= least
        && items.size() <= most) {
      return items;
    }
    throw malformed();
  }

  Node expand(Object datum) {
    return expander.expand(datum, scope);
  }

  Node expand(int index) {
    return expand(get(index));
  }

  Node sequence(List<Object> data) {
    return Node.sequence(expander.expandAll(data, scope));
  }

  /** Whether a datum is one of the keywords that only mark a part of a form. */
  boolean is(Object datum, String keyword) {
    return expander.is(datum, scope, keyword);
  }
}

package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Vector;

/** Fits the use of a macro to a pattern. */
record Matching(Expander expander, Macro macro, Environment scope) {
  /** What a variable under so many ellipses has matched. */
  record Repeats(List<Object> items, int depth) {}

  boolean match(Object pattern, Object form, Map<Object, Object> found, int nesting) {
    Store store = expander.store;
    store.burn(1);
    Expander.checkDepth(nesting);
    if (Environment.isIdentifier(pattern)) {
      if (macro.isLiteral(store, pattern)) {
        return scope.means(store, form, Objects.requireNonNull(macro.home), pattern);
      }
      if (!Environment.name(pattern).equals("_")) {
        found.put(pattern, form);
      }
      return true;
    } else if (pattern instanceof Vector it) {
      return form instanceof Vector other
          && match(
              Lists.of(store, Arrays.asList(it.items)),
              Macro.list(store, Arrays.asList(other.items), Constant.NIL),
              found,
              nesting + 1);
    } else if (!(pattern instanceof Pair)) {
      return Equality.equal(store, pattern, form);
    }
    Object left = pattern;
    Object rest = form;
    while (left instanceof Pair part) {
      if (part.cdr instanceof Pair next && macro.isEllipsis(store, next.car)) {
        int count = Lists.pairs(store, rest) - Math.max(0, Lists.pairs(store, next.cdr));
        if (count < 0 || !repeat(part.car, Lists.first(rest, count), found, nesting + 1)) {
          return false;
        }
        rest = Lists.after(rest, count);
        left = next.cdr;
      } else if (rest instanceof Pair item && match(part.car, item.car, found, nesting + 1)) {
        rest = item.cdr;
        left = part.cdr;
      } else {
        return false;
      }
    }
    return match(left, rest, found, nesting + 1);
  }

  private boolean repeat(Object pattern, Object[] forms, Map<Object, Object> found, int nesting) {
    var repeats = new HashMap<Object, Repeats>();
    identifiers(
        expander.store,
        macro,
        pattern,
        1,
        nesting,
        (identifier, depth) -> {
          if (!macro.isLiteral(expander.store, identifier)
              && !Environment.name(identifier).equals("_")) {
            repeats.put(identifier, new Repeats(new ArrayList<>(), depth));
          }
        });
    var one = new HashMap<Object, Object>();
    for (Object form : forms) {
      if (!match(pattern, form, one, nesting)) {
        return false;
      }
      expander.store.allocate(8L * repeats.size());
      repeats.forEach(
          (identifier, each) -> each.items.add(one.getOrDefault(identifier, identifier)));
    }
    found.putAll(repeats);
    return true;
  }

  /** Gives each identifier of a pattern or a template, with how many ellipses it stands under. */
  static void identifiers(
      Store store,
      Macro macro,
      Object datum,
      int depth,
      int nesting,
      BiConsumer<Object, Integer> each) {
    Expander.checkDepth(nesting);
    Object rest = datum instanceof Vector it ? Lists.of(store, Arrays.asList(it.items)) : datum;
    while (rest instanceof Pair pair) {
      int ellipses = 0;
      for (rest = pair.cdr;
          rest instanceof Pair next && macro.isEllipsis(store, next.car);
          rest = next.cdr) {
        ellipses++;
      }
      store.burn(1);
      identifiers(store, macro, pair.car, depth + ellipses, nesting + 1, each);
    }
    if (Environment.isIdentifier(rest) && !macro.isEllipsis(store, rest)) {
      each.accept(rest, depth);
    }
  }
}

package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Vector;

/** Fills a template in, for one use of its macro. Each of its own identifiers gets one alias. */
final class Template {
  private final Expander expander;
  private final Store store;
  private final Macro macro;
  private final Map<Object, Alias> aliases = new HashMap<>();

  Template(Expander expander, Macro macro) {
    this.expander = expander;
    this.store = expander.store;
    this.macro = macro;
  }

  Object fill(Object template, Map<Object, Object> found) {
    return fill(template, found, false, 0);
  }

  private Object fill(Object template, Map<Object, Object> found, boolean escaped, int nesting) {
    store.burn(1);
    Expander.checkDepth(nesting);
    if (Environment.isIdentifier(template)) {
      Object value = found.get(template);
      if (value instanceof Matching.Repeats) {
        throw expander.wrong("in the template of this macro, an ellipsis must follow", template);
      }
      return value != null
          ? value
          : aliases.computeIfAbsent(
              template, _ -> new Alias(store, template, Objects.requireNonNull(macro.home)));
    } else if (template instanceof Vector it) {
      Object items = fill(Lists.of(store, Arrays.asList(it.items)), found, escaped, nesting + 1);
      return new Vector.Expanded(store, Lists.first(items, Lists.pairs(store, items)));
    } else if (!(template instanceof Pair first)) {
      return template;
    } else if (!escaped && macro.isEllipsis(store, first.car) && first.cdr instanceof Pair quoted) {
      return fill(quoted.car, found, true, nesting + 1);
    }
    var items = new ArrayList<Object>();
    Object rest = template;
    while (rest instanceof Pair pair) {
      int ellipses = 0;
      for (rest = pair.cdr;
          !escaped && rest instanceof Pair next && macro.isEllipsis(store, next.car);
          rest = next.cdr) {
        ellipses++;
      }
      repeat(pair.car, ellipses, found, escaped, nesting + 1, items);
    }
    return Macro.list(store, items, fill(rest, found, escaped, nesting + 1));
  }

  /** A variable is gone through by the innermost of the ellipses that it stands under. */
  private void repeat(
      Object template,
      int ellipses,
      Map<Object, Object> found,
      boolean escaped,
      int nesting,
      List<Object> items) {
    if (ellipses == 0) {
      store.allocate(4);
      items.add(fill(template, found, escaped, nesting));
      return;
    }
    var drivers = new HashMap<Object, Matching.Repeats>();
    Matching.identifiers(
        store,
        macro,
        template,
        ellipses,
        nesting,
        (identifier, depth) -> {
          if (found.get(identifier) instanceof Matching.Repeats it && it.depth() >= depth) {
            drivers.put(identifier, it);
          }
        });
    if (drivers.isEmpty()) {
      Matching.identifiers(
          store,
          macro,
          template,
          ellipses,
          nesting,
          (identifier, _) -> {
            if (found.get(identifier) instanceof Matching.Repeats it) {
              drivers.put(identifier, it);
            }
          });
    }
    int[] counts = drivers.values().stream().mapToInt(it -> it.items().size()).distinct().toArray();
    if (counts.length != 1) {
      throw expander.wrong(
          counts.length == 0
              ? "in the template of this macro, nothing repeats in"
              : "this macro has matched lists of different lengths for",
          template);
    }
    var inner = new HashMap<>(found);
    store.burn(found.size());
    for (int i = 0; i < counts[0]; i++) {
      for (Map.Entry<Object, Matching.Repeats> driver : drivers.entrySet()) {
        inner.put(driver.getKey(), driver.getValue().items().get(i));
      }
      repeat(template, ellipses - 1, inner, escaped, nesting + 1, items);
    }
  }
}

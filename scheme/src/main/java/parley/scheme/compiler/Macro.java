package parley.scheme.compiler;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/** A {@code syntax-rules}, with the place where it was made. */
public final class Macro extends Thing implements Keyword {
  Object ellipsis = "...";
  Object[] literals = {};

  /** Patterns and templates, by turns. */
  Object[] rules = {};

  @Nullable Environment home;

  /** The form that it was made from. */
  public Object source = false;

  public Macro(Store store) {
    super(store);
  }

  static Macro of(Form form) {
    var macro = new Macro(form.store());
    int first = Environment.isIdentifier(form.takes(1, Form.MANY).get(1)) ? 2 : 1;
    macro.ellipsis = first == 2 ? form.get(1) : "...";
    macro.literals = form.list(form.takes(first, Form.MANY).get(first), 0, Form.MANY).toArray();
    macro.rules =
        form.from(first + 1).stream().flatMap(rule -> form.list(rule, 2, 2).stream()).toArray();
    macro.home = form.scope();
    macro.source = form.whole();
    form.store().allocate(4L * (macro.literals.length + macro.rules.length));
    for (int i = 0; i < macro.rules.length; i += 2) {
      if (!(macro.rules[i] instanceof Pair)) {
        throw form.wrong("a pattern must be a list:", macro.rules[i]);
      }
    }
    return macro;
  }

  /** A list that may have aliases in it. */
  static Object list(Store store, List<Object> items, Object tail) {
    store.burn(items.size());
    Object list = tail;
    for (int i = items.size() - 1; i >= 0; i--) {
      list = new Pair.Expanded(store, items.get(i), list);
    }
    return list;
  }

  boolean isLiteral(Store store, Object identifier) {
    store.burn(1 + literals.length / 16);
    return Arrays.asList(literals).contains(identifier);
  }

  /**
   * A macro that defines another renames the ellipsis that it puts in, so the usual one is known by
   * its name.
   */
  boolean isEllipsis(Store store, Object datum) {
    return Environment.isIdentifier(datum)
        && (ellipsis.equals("...") ? Environment.name(datum) : datum).equals(ellipsis)
        && !isLiteral(store, datum);
  }

  Object apply(Expander expander, Pair form, Environment scope) {
    for (int i = 0; i < rules.length; i += 2) {
      var found = new HashMap<Object, Object>();
      if (new Matching(expander, this, scope).match(((Pair) rules[i]).cdr, form.cdr, found, 0)) {
        return new Template(expander, this).fill(rules[i + 1], found);
      }
    }
    throw expander.wrong("no rule of " + Environment.name(form.car) + " fits", form);
  }

  @Override
  public void walk(Walker walker) {
    ellipsis = walker.part(ellipsis);
    literals = walker.part(literals);
    rules = walker.part(rules);
    home = walker.part(home);
    source = walker.part(source);
  }

  @Override
  public String toString() {
    return "#<macro>";
  }
}

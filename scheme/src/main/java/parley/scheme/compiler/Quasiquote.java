package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Vector;

/** Turns a template into the calls that build it. */
record Quasiquote(Form form) {
  static Node expand(Form form) {
    return new Quasiquote(form.takes(1, 1)).build(form.get(1), 0);
  }

  private boolean is(Object datum, String keyword) {
    return datum instanceof Pair pair
        && pair.cdr instanceof Pair rest
        && rest.cdr == Constant.NIL
        && form.is(pair.car, keyword);
  }

  private static Object operand(Object datum) {
    return ((Pair) ((Pair) datum).cdr).car;
  }

  private Node build(Object template, int level) {
    return form.expander()
        .within(
            template,
            () -> {
              if (level == 0 && is(template, "unquote")) {
                return form.expand(operand(template));
              }
              if (template instanceof Vector it) {
                return form.expander()
                    .call(
                        "list->vector",
                        List.of(
                            build(
                                Macro.list(form.store(), Arrays.asList(it.items), Constant.NIL),
                                level)));
              }
              return template instanceof Pair pair
                  ? list(
                      pair,
                      level
                          + (is(pair, "quasiquote")
                              ? 1
                              : is(pair, "unquote") || is(pair, "unquote-splicing") ? -1 : 0))
                  : new Node.Quoted(Alias.strip(form.store(), template));
            });
  }

  private Node list(Pair first, int level) {
    if (level < 0 || Lists.pairs(form.store(), first) < 0) {
      throw form.malformed();
    }
    var pieces = new ArrayList<Node>();
    Object rest = first;
    do {
      Object item = ((Pair) rest).car;
      pieces.add(
          level == 0 && is(item, "unquote-splicing")
              ? form.expand(operand(item))
              : form.expander().call("list", List.of(build(item, level))));
      rest = ((Pair) rest).cdr;
    } while (rest instanceof Pair && !is(rest, "unquote") && !is(rest, "quasiquote"));
    if (rest != Constant.NIL) {
      pieces.add(build(rest, level));
    }
    return form.expander().call("append", pieces);
  }
}

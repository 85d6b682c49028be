package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Str;

/** Quotation, assignment, and definition at the top level. */
final class CoreForms {
  private CoreForms() {}

  static void addTo(BiConsumer<String, Special.Rule> forms) {
    forms.accept(
        "quote", form -> new Node.Quoted(Alias.strip(form.store(), form.takes(1, 1).get(1))));
    forms.accept("begin", form -> form.sequence(form.from(1)));
    forms.accept("lambda", form -> lambda(form.takes(2, Form.MANY), "", form.get(1), form.from(2)));
    forms.accept("set!", CoreForms::assignment);
    forms.accept(
        "define",
        form -> {
          Cell cell = top(form).own(form.store(), Environment.name(defined(form)));
          if (cell.value instanceof Keyword) {
            cell.set(form.store(), Constant.UNBOUND);
          }
          return new Node.Put(cell, value(form), true, form.expander().place);
        });
    forms.accept(
        "define-syntax",
        form -> {
          Keyword keyword = transformer(form.takes(2, 2), form.get(2), form.scope());
          top(form).own(form.store(), Environment.name(defined(form))).set(form.store(), keyword);
          return Node.UNSPECIFIED;
        });
    forms.accept(
        "syntax-error",
        form -> {
          throw form.wrong(
              form.takes(1, Form.MANY).get(1) instanceof Str it ? it.toString() : "syntax-error:",
              form.from(2).toArray());
        });
  }

  static Top top(Form form) {
    if (form.scope() instanceof Top top) {
      return top;
    }
    throw form.wrong(Environment.name(form.get(0)) + " cannot stand in an expression");
  }

  private static Node assignment(Form form) {
    if (!Environment.isIdentifier(form.takes(2, 2).get(1))) {
      throw form.malformed();
    }
    Object variable = form.expander().variable(form.get(1), form.scope());
    if (variable instanceof Local local) {
      local.boxed = true;
    }
    return new Node.Put(variable, form.expand(2), false, form.expander().place);
  }

  /** The identifier that a definition defines. */
  static Object defined(Form form) {
    Object target = form.takes(1, Form.MANY).get(1);
    Object name = target instanceof Pair call ? call.car : target;
    if (!Environment.isIdentifier(name)) {
      throw form.malformed();
    }
    return name;
  }

  /** Whether the value of a definition is written as a {@code lambda}. */
  static boolean definesProcedure(Form form) {
    return form.get(1) instanceof Pair
        || (form.size() > 2 && isLambda(form, form.get(2), form.scope()));
  }

  static boolean isLambda(Form form, Object datum, Environment scope) {
    return datum instanceof Pair it && form.expander().is(it.car, scope, "lambda");
  }

  static Node value(Form definition) {
    String name = Environment.name(defined(definition));
    if (definition.get(1) instanceof Pair call) {
      return lambda(definition.takes(2, Form.MANY), name, call.cdr, definition.from(2));
    }
    return definition.takes(1, 2).size() == 2
        ? Node.UNSPECIFIED
        : named(name, definition.expand(2));
  }

  static Node named(String name, Node value) {
    return value instanceof Node.Lambda it
        ? new Node.Lambda(name, it.parameters(), it.hasRest(), it.body(), it.source())
        : value;
  }

  static Node.Lambda lambda(Form form, String name, Object formals, List<Object> body) {
    var scope = new Scope(form.store(), form.scope());
    int count = Lists.pairs(form.store(), formals);
    if (count < 0) {
      throw form.malformed();
    }
    var parameters = new ArrayList<Local>();
    for (Object formal : Lists.first(formals, count)) {
      parameters.add(form.expander().bind(formal, scope));
    }
    Object rest = Lists.after(formals, count);
    if (rest != Constant.NIL) {
      parameters.add(form.expander().bind(rest, scope));
    }
    Object source =
        scope.hasMacro
            ? false
            : new Pair.Expanded(
                form.store(), formals, Lists.after(form.whole(), form.size() - body.size()));
    return new Node.Lambda(
        name, parameters, rest != Constant.NIL, Body.expand(form, body, scope), source);
  }

  /** The keyword that a {@code syntax-rules}, or the name of another keyword, stands for. */
  static Keyword transformer(Form form, Object datum, Environment scope) {
    Object spec = form.expander().rewrite(datum, scope);
    if (Environment.isIdentifier(spec)
        && scope.resolve(form.store(), spec) instanceof Keyword other) {
      return other;
    }
    if (spec instanceof Pair pair && form.expander().is(pair.car, scope, "syntax-rules")) {
      return Macro.of(form.expander().form(pair, scope));
    }
    throw form.wrong("a macro is made by syntax-rules, and not by", datum);
  }
}

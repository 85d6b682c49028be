package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Pair;

/** The body of a {@code lambda} or a {@code let}: definitions and expressions in any order. */
final class Body {
  /** An expression as it was written, or a definition. */
  private record Item(
      Object datum, @Nullable Span place, @Nullable Form definition, @Nullable Local variable) {}

  private final Expander expander;
  private final Scope scope;
  private final List<Item> items = new ArrayList<>();

  private Body(Expander expander, Scope scope) {
    this.expander = expander;
    this.scope = scope;
  }

  static Node expand(Form form, List<Object> data, Environment around) {
    var body = new Body(form.expander(), new Scope(form.store(), around));
    data.forEach(body::scan);
    var steps = new ArrayList<Node.Step>();
    Span outer = body.expander.place;
    for (Item item : body.items) {
      body.expander.place = item.place;
      if (item.definition instanceof Form definition && item.variable instanceof Local variable) {
        variable.pending = !CoreForms.definesProcedure(definition);
        steps.add(
            new Node.Step(
                variable, body.expander.within(item.datum, () -> CoreForms.value(definition))));
        variable.pending = false;
      } else {
        steps.add(new Node.Step(null, body.expander.expand(item.datum, body.scope)));
      }
    }
    body.expander.place = outer;
    if (steps.isEmpty() || steps.getLast().variable() != null) {
      throw form.wrong("a body must end with an expression");
    }
    return steps.size() == 1 ? steps.getFirst().value() : new Node.Block(steps, true);
  }

  private void scan(Object datum) {
    expander.within(
        datum,
        () -> {
          Object rewritten = expander.rewrite(datum, scope);
          String keyword =
              scope.keyword(expander.store, rewritten) instanceof Special it ? it.name : "";
          switch (keyword) {
            case "begin" -> expander.form((Pair) rewritten, scope).from(1).forEach(this::scan);
            case "cond-expand", "include", "include-ci" ->
                LibraryForms.spliced(expander.form((Pair) rewritten, scope), keyword)
                    .forEach(this::scan);
            case "define-syntax" -> {
              Form form = expander.form((Pair) rewritten, scope).takes(2, 2);
              scope.bind(
                  expander.store,
                  CoreForms.defined(form),
                  CoreForms.transformer(form, form.get(2), scope));
            }
            case "define" -> {
              Form form = expander.form((Pair) rewritten, scope);
              // A name may be defined again, as that of a record's type is by a constructor of the
              // same name.
              Local earlier =
                  scope.find(expander.store, CoreForms.defined(form)) instanceof Local it
                      ? it
                      : null;
              Local variable =
                  earlier != null ? earlier : expander.bind(CoreForms.defined(form), scope);
              variable.boxed |= earlier != null;
              variable.pending = true;
              items.add(new Item(rewritten, expander.place, form, variable));
            }
            default ->
                items.add(
                    new Item(
                        expander.isReflective() ? datum : rewritten, expander.place, null, null));
          }
          return datum;
        });
  }
}

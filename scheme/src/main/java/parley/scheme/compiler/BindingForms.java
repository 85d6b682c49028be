package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import parley.scheme.heap.Constant;

/** The kinds of {@code let}, and {@code do}. */
final class BindingForms {
  private BindingForms() {}

  static void addTo(BiConsumer<String, Special.Rule> forms) {
    forms.accept(
        "let",
        form ->
            Environment.isIdentifier(form.takes(2, Form.MANY).get(1))
                ? named(form.takes(3, Form.MANY))
                : let(form, false));
    forms.accept("let*", form -> let(form.takes(2, Form.MANY), true));
    forms.accept("letrec", BindingForms::recursive);
    forms.accept("letrec*", BindingForms::recursive);
    forms.accept("let-syntax", form -> syntax(form, false));
    forms.accept("letrec-syntax", form -> syntax(form, true));
    forms.accept("do", BindingForms::loop);
  }

  private static List<List<Object>> bindings(Form form, int index, int most) {
    return form.list(form.get(index), 0, Form.MANY).stream()
        .map(it -> form.list(it, 2, most))
        .toList();
  }

  private static Node let(Form form, boolean inTurn) {
    var scope = new Scope(form.store(), form.scope());
    var steps = new ArrayList<Node.Step>();
    for (List<Object> binding : bindings(form, 1, 2)) {
      Node value = form.expander().expand(binding.get(1), inTurn ? scope : form.scope());
      scope = inTurn ? new Scope(form.store(), scope) : scope;
      Local variable = form.expander().bind(binding.get(0), scope);
      steps.add(new Node.Step(variable, CoreForms.named(variable.name, value)));
    }
    steps.add(new Node.Step(null, Body.expand(form, form.from(2), scope)));
    // The variables of a plain let are made together, so that to re-enter one value makes them all
    // anew.
    return inTurn
            || steps.size() < 3
            || steps.stream().noneMatch(it -> it.variable() != null && it.variable().boxed)
        ? new Node.Block(steps, false)
        : together(form, steps);
  }

  private static Node together(Form form, List<Node.Step> steps) {
    var first = new ArrayList<Node.Step>();
    var then = new ArrayList<Node.Step>();
    for (Node.Step step : steps.subList(0, steps.size() - 1)) {
      Local value = form.expander().temporary("");
      first.add(new Node.Step(value, step.value()));
      then.add(new Node.Step(step.variable(), new Node.Get(value, null)));
    }
    return new Node.Block(
        Stream.of(first, then, List.of(steps.getLast())).flatMap(List::stream).toList(), false);
  }

  private static Node recursive(Form form) {
    var scope = new Scope(form.store(), form.scope());
    List<List<Object>> bindings = bindings(form.takes(2, Form.MANY), 1, 2);
    List<Local> variables =
        bindings.stream().map(it -> form.expander().bind(it.get(0), scope)).toList();
    variables.forEach(it -> it.pending = true);
    var steps = new ArrayList<Node.Step>();
    for (Local variable : variables) {
      Object value = bindings.get(steps.size()).get(1);
      variable.pending = !CoreForms.isLambda(form, value, scope);
      steps.add(
          new Node.Step(
              variable, CoreForms.named(variable.name, form.expander().expand(value, scope))));
      variable.pending = false;
    }
    steps.add(new Node.Step(null, Body.expand(form, form.from(2), scope)));
    return new Node.Block(steps, true);
  }

  private static Node named(Form form) {
    List<List<Object>> bindings = bindings(form, 2, 2);
    var scope = new Scope(form.store(), form.scope());
    Local self = form.expander().bind(form.get(1), scope);
    Object formals =
        Macro.list(form.store(), bindings.stream().map(List::getFirst).toList(), Constant.NIL);
    return enter(
        form,
        self,
        CoreForms.lambda(
            new Form(form.expander(), form.parts(), scope, form.whole()),
            self.name,
            formals,
            form.from(3)),
        bindings);
  }

  private static Node enter(Form form, Local self, Node lambda, List<List<Object>> bindings) {
    var operator =
        new Node.Block(
            List.of(new Node.Step(self, lambda), new Node.Step(null, new Node.Get(self, null))),
            true);
    return new Node.Call(
        operator,
        form.expander().expandAll(bindings.stream().map(it -> it.get(1)).toList(), form.scope()),
        form.expander().place);
  }

  private static Node loop(Form form) {
    List<List<Object>> bindings = bindings(form.takes(2, Form.MANY), 1, 3);
    List<Object> end = form.list(form.get(2), 1, Form.MANY);
    var scope = new Scope(form.store(), form.scope());
    var inner = new Form(form.expander(), form.parts(), scope, form.whole());
    List<Local> variables =
        bindings.stream().map(it -> form.expander().bind(it.get(0), scope)).toList();
    Local self = form.expander().temporary("do");
    List<Node> round = form.expander().expandAll(form.from(3), scope);
    round.add(
        new Node.Call(
            new Node.Get(self, null),
            form.expander()
                .expandAll(
                    bindings.stream().map(it -> it.get(it.size() == 3 ? 2 : 0)).toList(), scope),
            form.expander().place));
    var choice =
        new Node.Choice(
            List.of(
                new Node.Clause(
                    inner.expand(end.getFirst()), inner.sequence(end.subList(1, end.size())))),
            Node.sequence(round));
    return enter(form, self, new Node.Lambda("do", variables, false, choice, false), bindings);
  }

  private static Node syntax(Form form, boolean recursive) {
    var scope = new Scope(form.store(), form.scope());
    for (List<Object> binding : bindings(form.takes(2, Form.MANY), 1, 2)) {
      scope.bind(
          form.store(),
          binding.get(0),
          CoreForms.transformer(form, binding.get(1), recursive ? scope : form.scope()));
    }
    return Body.expand(form, form.from(2), scope);
  }
}

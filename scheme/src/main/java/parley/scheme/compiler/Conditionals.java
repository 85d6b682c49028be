package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The forms that choose. Each is one flat choice, however many clauses it has. */
final class Conditionals {
  private Conditionals() {}

  static void addTo(BiConsumer<String, Special.Rule> forms) {
    forms.accept(
        "if",
        form ->
            new Node.Choice(
                List.of(new Node.Clause(form.takes(2, 3).expand(1), form.expand(2))),
                form.sequence(form.from(3))));
    forms.accept("when", form -> only(form, true));
    forms.accept("unless", form -> only(form, false));
    forms.accept(
        "and",
        form ->
            connective(
                form, true, test -> new Node.Clause(test, false, null, new Node.Quoted(false))));
    forms.accept(
        "or", form -> connective(form, false, test -> passing(form, test, value -> value)));
    forms.accept("cond", Conditionals::cond);
    forms.accept("case", Conditionals::cases);
  }

  private static Node only(Form form, boolean wanted) {
    return new Node.Choice(
        List.of(
            new Node.Clause(
                form.takes(2, Form.MANY).expand(1), wanted, null, form.sequence(form.from(2)))),
        Node.UNSPECIFIED);
  }

  private static Node connective(Form form, boolean empty, Function<Node, Node.Clause> clause) {
    List<Node> parts = form.expander().expandAll(form.from(1), form.scope());
    return parts.isEmpty()
        ? new Node.Quoted(empty)
        : new Node.Choice(
            parts.subList(0, parts.size() - 1).stream().map(clause).toList(), parts.getLast());
  }

  private static Node.Clause passing(Form form, Node test, UnaryOperator<Node> then) {
    Local value = form.expander().temporary("");
    return new Node.Clause(test, true, value, then.apply(new Node.Get(value, null)));
  }

  /**
   * What follows the test of a clause: expressions, or an arrow and a procedure that takes a value.
   */
  private static Node then(Form form, List<Object> clause, Node value) {
    if (clause.size() == 3 && form.is(clause.get(1), "=>")) {
      return new Node.Call(form.expand(clause.get(2)), List.of(value), form.expander().place);
    }
    return clause.size() == 1 ? value : form.sequence(clause.subList(1, clause.size()));
  }

  private static Node clauses(
      Form form, int first, Node value, Function<List<Object>, Node.Clause> ordinary) {
    var clauses = new ArrayList<Node.Clause>();
    for (int i = first; i < form.size(); i++) {
      List<Object> clause = form.list(form.get(i), 1, Form.MANY);
      if (!form.is(clause.getFirst(), "else")) {
        clauses.add(ordinary.apply(clause));
      } else if (i == form.size() - 1) {
        return new Node.Choice(clauses, then(form, clause, value));
      } else {
        throw form.wrong("else must be the last clause");
      }
    }
    return new Node.Choice(clauses, Node.UNSPECIFIED);
  }

  private static Node cond(Form form) {
    return clauses(
        form,
        1,
        Node.UNSPECIFIED,
        clause -> {
          Node test = form.expand(clause.getFirst());
          return clause.size() == 1 || form.is(clause.get(1), "=>")
              ? passing(form, test, value -> then(form, clause, value))
              : new Node.Clause(test, then(form, clause, test));
        });
  }

  private static Node cases(Form form) {
    Local variable = form.expander().temporary("");
    var key = new Node.Get(variable, null);
    var first = new Node.Step(variable, form.takes(1, Form.MANY).expand(1));
    Node choice =
        clauses(
            form,
            2,
            key,
            clause -> {
              Object data = Alias.strip(form.store(), clause.getFirst());
              List<Object> keys = form.list(data, 0, Form.MANY);
              return new Node.Clause(
                  form.expander()
                      .call(
                          keys.size() == 1 ? "eq?" : "memv",
                          List.of(key, new Node.Quoted(keys.size() == 1 ? keys.getFirst() : data))),
                  then(form, clause, key));
            });
    return new Node.Block(List.of(first, new Node.Step(null, choice)), false);
  }
}

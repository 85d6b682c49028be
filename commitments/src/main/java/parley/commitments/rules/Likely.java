package parley.commitments.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parley.kernel.Term;
import parley.kernel.Type;

/**
 * Finds the values that matter to a parameter which has too many to try: the constants, and the
 * samples of other parameters, that can come to stand in the same place of a fact.
 */
public final class Likely {
  /** An argument of the facts of one name, or a variable of one statement. */
  private record Spot(Object owner, int index) {}

  private final Map<Spot, Spot> parents = new HashMap<>();
  private final List<Map.Entry<Spot, Term>> values = new ArrayList<>();

  private Likely() {}

  /** Fills in {@link Action.Parameter#likely} for every parameter of a machine. */
  public static void find(Rules rules) {
    var all = new Likely();
    rules.initially().forEach(effect -> all.link(effect.fact(), "initially"));
    if (rules.goal() instanceof Rules.Goal goal) {
      goal.formula().facts().forEach(fact -> all.link(fact, "goal"));
    }
    for (Action action : rules.actions()) {
      Stream.concat(action.precondition().facts(), action.effects().stream().map(Effect::fact))
          .forEach(fact -> all.link(fact, action));
      for (int slot = 0; slot < action.parameters().size(); slot++) {
        Action.Parameter parameter = action.parameters().get(slot);
        var spot = new Spot(action, slot);
        if (parameter.type() != Type.Basic.ANY) {
          parameter.samples().forEach(value -> all.values.add(Map.entry(spot, value)));
        }
      }
    }
    Map<Spot, List<Term>> found =
        all.values.stream()
            .collect(
                Collectors.groupingBy(
                    it -> all.root(it.getKey()),
                    Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    for (Action action : rules.actions()) {
      for (int slot = 0; slot < action.parameters().size(); slot++) {
        Action.Parameter parameter = action.parameters().get(slot);
        found.getOrDefault(all.root(new Spot(action, slot)), List.of()).stream()
            .distinct()
            .filter(parameter::takes)
            .forEach(parameter.likely()::add);
      }
    }
  }

  private Spot root(Spot spot) {
    Spot root = spot;
    while (parents.get(root) instanceof Spot parent) {
      root = parent;
    }
    if (!root.equals(spot)) {
      parents.put(spot, root);
    }
    return root;
  }

  private void link(Shape fact, Object statement) {
    for (int i = 0; fact instanceof Shape.Node node && i < node.args().size(); i++) {
      // The debtors of both kinds of commitment are in one place, and so are their creditors.
      var spot = new Spot(node.isCommitment() ? Commitment.BASE : node.name(), i);
      Shape arg = node.args().get(i);
      if (arg instanceof Shape.Variable it
          && !root(spot).equals(root(new Spot(statement, it.slot())))) {
        parents.put(root(new Spot(statement, it.slot())), root(spot));
      } else if (arg.variables().findAny().isEmpty()) {
        values.add(Map.entry(spot, Objects.requireNonNull(arg.ground(new Term[0]))));
      }
      link(arg, statement);
    }
  }
}

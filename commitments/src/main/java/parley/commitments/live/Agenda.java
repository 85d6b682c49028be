package parley.commitments.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Judge;
import parley.commitments.rules.Shape;
import parley.commitments.rules.State;
import parley.kernel.Compound;
import parley.kernel.Term;

/**
 * The acts that one role has enabled. A change of the state brings in only those that it could have
 * enabled, and one that is no longer enabled is dropped when it is next looked at.
 */
final class Agenda implements State.Observer {
  private record Trigger(Action action, Shape fact) {}

  private final List<Action> actions;
  private final Map<Term, List<Trigger>> triggers = new HashMap<>();
  private final SequencedSet<Act> acts = new LinkedHashSet<>();
  private final Set<Term> changes = new LinkedHashSet<>();
  private boolean begun;

  Agenda(List<Action> actions) {
    this.actions = actions;
    for (Action action : actions) {
      Stream.concat(action.precondition().facts(), action.effects().stream().map(Effect::fact))
          .flatMap(Shape::causes)
          .distinct()
          .forEach(fact ->
              triggers
                  .computeIfAbsent(
                      fact instanceof Shape.Node it ? it.name() : ((Shape.Value) fact).term(),
                      _ -> new ArrayList<>())
                  .add(new Trigger(action, fact)));
    }
  }

  @Override
  public void changed(Term fact) {
    if (begun) {
      changes.add(fact);
    }
  }

  private void catchUp(Judge judge) {
    if (!begun) {
      begun = true;
      actions.forEach(action ->
          judge.offers(action, new Term[action.slots()], Action.Parameter::values, acts::add));
    }
    for (Term fact : changes) {
      for (Trigger trigger :
          triggers.getOrDefault(fact instanceof Compound it ? it.name() : fact, List.of())) {
        var seed = new @Nullable Term[trigger.action.slots()];
        if (trigger.fact.bind(fact, seed)) {
          // The other variables ask whether anything fits, not whether this fact does.
          Arrays.fill(seed, trigger.action.parameters().size(), seed.length, null);
          offer(judge, trigger.action, seed);
        }
      }
    }
    changes.clear();
  }

  /** A fact can bind a parameter that the mind is free to choose, and must then leave it free. */
  private void offer(Judge judge, Action action, @Nullable Term[] seed) {
    for (int slot = 0; slot < action.parameters().size(); slot++) {
      if (action.parameters().get(slot).values() == null && !action.precondition().binds(slot)) {
        seed[slot] = null;
      }
    }
    judge.offers(action, seed, Action.Parameter::values, acts::add);
  }

  boolean hasAny(Judge judge) {
    catchUp(judge);
    while (!acts.isEmpty() && !judge.enables(acts.getFirst())) {
      acts.removeFirst();
    }
    return !acts.isEmpty();
  }

  /** In the order of the file, and then in the order in which they were enabled. */
  List<Act> all(Judge judge) {
    catchUp(judge);
    acts.removeIf(act -> !judge.enables(act));
    return acts.stream().sorted(Comparator.comparingInt(act -> act.action().index())).toList();
  }
}

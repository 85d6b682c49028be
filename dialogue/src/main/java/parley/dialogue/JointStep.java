package parley.dialogue;

import java.util.ArrayList;
import java.util.List;
import parley.kernel.Notation;

/**
 * One step over the streams of all the partners, so that it decides their order itself.
 *
 * @param <I> what partners send
 * @param <O> what they are sent
 * @param <S> the agent's state
 */
@FunctionalInterface
public interface JointStep<I, O, S> {
  /**
   * What comes of a joint step.
   *
   * @param <I> what partners send
   * @param <O> what they are sent
   * @param <S> the agent's state
   * @param unused what is left of each partner's inputs
   * @param outputs what each partner is sent
   * @param state the new state
   * @param done whether the dialogue ends here
   */
  record Round<I, O, S>(
      List<LazyList<I>> unused, List<LazyList<O>> outputs, S state, boolean done) {}

  /** Takes the unused inputs of each partner, in their order. */
  Round<I, O, S> take(List<LazyList<I>> inputs, S state);

  /** This as the step of every partner of a {@link Script}. */
  default WideStep<I, O, S> widened() {
    return (inputs, state, partners) -> {
      List<String> names = partners.names();
      Round<I, O, S> round = take(names.stream().map(partners::unused).toList(), state);
      if (round.unused.size() != names.size() || round.outputs.size() != names.size()) {
        throw new IllegalArgumentException(
            "a joint step must give unused inputs and outputs for each of "
                + Notation.count(names.size(), "partner"));
      }
      var changes = new ArrayList<Change<I, O>>();
      for (int i = 0; i < names.size(); i++) {
        changes.add(Change.leave(names.get(i), round.unused.get(i)));
        changes.add(Change.send(names.get(i), round.outputs.get(i)));
      }
      return new Turn<>(inputs, LazyList.empty(), round.state, round.done, changes);
    };
  }
}

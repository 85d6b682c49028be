package parley.bdi.agent;

import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Step;
import parley.kernel.Limits;

/**
 * {@code for} and {@code while}. What a round binds is its own, so each starts from the bindings
 * before the loop.
 */
final class Loops {
  private Loops() {}

  static void enter(Agent agent, Step step, Frame frame) {
    var rounds = new ArrayDeque<@Nullable Value[]>(0);
    if (step.kind() == Step.Kind.FOR) {
      @Nullable Value[] slots = apart(frame.slots);
      for (var query = new Query(agent, Copier.instance(step.text(), slots)); query.next(); ) {
        rounds.add(apart(slots));
        Limits.checkWeight(rounds.size());
      }
    }
    frame.loop = new Frame.Loop(frame.slots, rounds, frame.loop);
  }

  /** Starts the next round, or else leaves the loop. */
  static boolean goesRound(Agent agent, Step step, Frame frame) {
    Frame.Loop loop = Objects.requireNonNull(frame.loop);
    if (step.kind() == Step.Kind.WHILE) {
      frame.slots = apart(loop.before());
      if (Query.holds(agent, Copier.instance(step.text(), frame.slots))) {
        return true;
      }
    } else if (!loop.rounds().isEmpty()) {
      frame.slots = loop.rounds().remove();
      return true;
    }
    frame.slots = loop.before();
    frame.loop = loop.outer();
    return false;
  }

  private static @Nullable Value[] apart(@Nullable Value[] slots) {
    Copier renaming = Copier.renaming();
    var copies = new @Nullable Value[slots.length];
    for (int i = 0; i < copies.length; i++) {
      copies[i] = slots[i] instanceof Value value ? renaming.copy(value) : null;
    }
    return copies;
  }
}

package parley.strobe;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import parley.kernel.Limits;
import parley.scheme.machine.Task;
import parley.scheme.number.Arithmetic;

/**
 * The agent's own procedures that it calls between messages. One that returns {@code done} is
 * dropped; a number asks for the next call after so many seconds; with anything else, it comes
 * after the next message.
 */
final class Goals {
  /** How many an agent may have. */
  static final int MOST = 100_000;

  /** Its time is 0 if it waits for a message. */
  static final class Goal {
    final Object procedure;
    long due;

    Goal(Object procedure) {
      this.procedure = procedure;
    }
  }

  final Set<Goal> all = new LinkedHashSet<>();
  private final List<Goal> resting = new ArrayList<>();
  private final Agent agent;
  private int underWay;

  Goals(Agent agent) {
    this.agent = agent;
  }

  void add(Object procedure, long due) {
    var goal = new Goal(procedure);
    if (all.size() == MOST) {
      agent.outside.log("error: a goal is dropped, past the limit of " + Limits.show(MOST));
    } else {
      all.add(goal);
      schedule(goal, due);
    }
  }

  private void schedule(Goal goal, long due) {
    goal.due = due;
    if (due == 0) {
      resting.add(goal);
    } else {
      var _ = agent.calendar.set(due, () -> pursue(goal));
    }
  }

  /** Whether some that were due have yet to end. Until they have, none is due again. */
  boolean areUnderWay() {
    return underWay > 0;
  }

  /** A message has been dealt with. */
  void stir() {
    resting.forEach(goal -> schedule(goal, 1));
    resting.clear();
  }

  private void pursue(Goal goal) {
    underWay++;
    agent.errands.later(
        new Errand(
            false,
            () -> new Task(agent.scheme.store, goal.procedure),
            value -> {
              underWay--;
              if (value.equals("done")) {
                all.remove(goal);
              } else {
                schedule(
                    goal,
                    Arithmetic.isNumber(value)
                        ? Math.max(
                            1,
                            agent.outside.now()
                                + Math.clamp(
                                    (long) (1000 * Arithmetic.inexact(agent.scheme.store, value)),
                                    0,
                                    Limits.DURATION))
                        : 0);
              }
            },
            error -> {
              underWay--;
              all.remove(goal);
              agent.outside.log(error.diagnostic().with(List.of("the goal is dropped")).toString());
            }));
  }
}

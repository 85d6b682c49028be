package parley.bdi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.bdi.syntax.Program;
import parley.kernel.Alarms;
import parley.kernel.Behaviour;
import parley.kernel.Compound;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Saved;
import parley.kernel.Scale;
import parley.kernel.Term;

/** One run of a society. */
final class Life implements Behaviour {
  private static final int QUESTION = 0;

  private final Alarms alarms = new Alarms(QUESTION + 1);
  private final List<Decision> decisions;
  private final Society.Listener listener;
  private final Crowd crowd;
  private int unanswered;

  Life(
      Map<String, Program> programs,
      Society.Listener listener,
      List<Decision> decisions,
      long seed) {
    this.decisions = decisions;
    this.listener = listener;
    this.crowd =
        new Crowd(
            programs,
            listener,
            seed,
            alarms,
            (_, action) -> {
              throw new KindException(
                  action.brief() + " is an action, and there is no environment");
            });
    decisions.forEach(decision -> crowd.later(() -> listen(decision)));
  }

  @Override
  public int advance(int quota, Effects effects) {
    int steps = 0;
    Ending ending;
    try {
      steps = crowd.run(quota, effects);
      effects.sending(crowd.takeMessages());
      if (unanswered > 0 && !crowd.canMove() && alarms.isEmpty()) {
        // Another question may yet wake it, so this is no end.
        crowd.waiting(Diagnostic.WARNING).forEach(listener::warned);
      }
      ending =
          crowd.stopped() instanceof Ending stop
              ? stop
              : crowd.canMove() || !alarms.isEmpty() || !decisions.isEmpty()
                  ? null
                  : Ending.stuckOrDone(describe("stuck"));
    } catch (LimitException e) {
      ending = crowd.exceeded(e);
    }
    if (ending != null) {
      effects.finish(ending);
    }
    return Math.max(1, steps);
  }

  @Override
  public boolean canMove() {
    return crowd.canMove();
  }

  @Override
  public void answered(int ticket, Term value) {
    var client = (Society.Client) listener;
    long number = value.asList().get(0).asLong();
    unanswered++;
    crowd.later(() -> {
      listen(decisions.getFirst());
      crowd.visit(
          crowd.names().getFirst(),
          agent ->
              agent.consult(
                  value.asList().get(1).asText(),
                  (Compound) value.asList().get(2),
                  (answer, why) -> {
                    unanswered--;
                    client.answered(number, answer, why);
                  }));
    });
  }

  private void listen(Decision next) {
    crowd.effects().ask(QUESTION, 0, next, List.of(), next.place());
  }

  @Override
  public void declined(int ticket, String reason) {
    throw new IllegalStateException("the next question cannot fail");
  }

  @Override
  public void timerFired(int ticket) {
    alarms.fired(ticket);
  }

  @Override
  public Map<String, Term> results() {
    return Map.of();
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    return crowd.waiting(kind);
  }

  /** The answers that a mind owes cannot be saved. */
  @Override
  public @Nullable Saved save() {
    return decisions.isEmpty() ? crowd.save(new Saved()) : null;
  }

  Life restore(Saved in) {
    crowd.restore(in);
    return this;
  }

  @Override
  public void weigh(Scale scale) {
    crowd.weigh(scale);
  }
}

package parley.bdi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.syntax.Program;
import parley.commitments.Machine;
import parley.commitments.live.Dealing;
import parley.kernel.Alarms;
import parley.kernel.Behaviour;
import parley.kernel.Compound;
import parley.kernel.Debt;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Saved;
import parley.kernel.Scale;
import parley.kernel.Status;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * One conversation of a machine, with agents in some of its roles. The agents run until none can
 * move. Only then is an answer or a deadline let in, or one agent given the goal {@code !interact},
 * so the context of a plan for that still holds at its first step.
 */
final class Play implements Behaviour {
  private static final Symbol MY_ROLE = new Symbol("my_role");

  private final Machine machine;
  private final List<Integer> seats;
  private final Alarms alarms;
  private final Dealing dealing;
  private final Crowd crowd;

  private boolean idle;

  Play(Machine machine, Map<Integer, Program> players, Society.Listener listener, long seed) {
    this.machine = machine;
    this.seats = List.copyOf(players.keySet());
    this.alarms = new Alarms(machine.rules().roles().size());
    this.dealing = new Dealing(machine.rules(), machine.decisions().getFirst(), alarms, seats);
    var programs = new LinkedHashMap<String, Program>();
    players.forEach((seat, program) -> programs.put(name(seat), program));
    this.crowd = new Crowd(programs, listener, seed, alarms, this::perform);
    crowd.later(() ->
        seats.forEach(seat ->
            crowd.visit(
                name(seat),
                agent ->
                    agent.perceive(
                        new Compound(MY_ROLE, ListTerm.copyOf(List.of(new Symbol(name(seat))))),
                        true))));
    crowd.later(this::proceed);
  }

  private String name(int seat) {
    return machine.rules().roles().get(seat).asText();
  }

  private void perform(String agent, Term action) {
    dealing.perform(
        machine.rules().roles().indexOf(new Symbol(agent)),
        action,
        machine.vocabulary(),
        crowd.effects());
    show();
  }

  private void proceed() {
    dealing.proceed(crowd.effects());
    show();
  }

  private void show() {
    idle = false;
    seats.forEach(seat ->
        dealing.news(
            seat, (fact, there) -> crowd.visit(name(seat), agent -> agent.perceive(fact, there))));
  }

  /** Gives one agent its turn, if any has not yet had one since its copy changed. */
  private boolean prompt() {
    int first = (int) (crowd.chance() * seats.size());
    for (int i = 0; i < seats.size() && crowd.stopped() == null; i++) {
      int seat = seats.get((first + i) % seats.size());
      if (!Objects.requireNonNull(crowd.find(name(seat))).isAtomic() && dealing.takesTurn(seat)) {
        crowd.visit(name(seat), agent -> agent.suggest("interact"));
        return true;
      }
    }
    return false;
  }

  @Override
  public int advance(int quota, Effects effects) {
    int steps = 0;
    Ending ending;
    try {
      steps = crowd.run(quota, effects);
      if (!crowd.canMove() && dealing.canMove()) {
        proceed();
      }
      idle = !crowd.canMove() && !prompt();
      ending =
          crowd.stopped() instanceof Ending stop && stop.status() != Status.DONE
              ? stop
              : dealing.ending(idle, () -> describe("stuck"));
    } catch (LimitException e) {
      ending = crowd.exceeded(e);
    }
    if (ending != null) {
      effects.finish(ending);
    }
    return steps + 1;
  }

  @Override
  public boolean canMove() {
    return !idle || crowd.canMove() || dealing.canMove();
  }

  @Override
  public void answered(int ticket, Term value) {
    dealing.answered(ticket, value);
  }

  @Override
  public void declined(int ticket, String reason) {
    dealing.declined(ticket, reason);
  }

  @Override
  public void timerFired(int ticket) {
    alarms.fired(ticket);
  }

  @Override
  public Map<String, Term> results() {
    return dealing.results();
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    return Stream.concat(dealing.describe(kind).stream(), crowd.waiting(kind).stream()).toList();
  }

  @Override
  public List<Debt> ledger() {
    return dealing.ledger();
  }

  @Override
  public @Nullable Saved save() {
    return idle && dealing.save() instanceof Saved out ? crowd.save(out) : null;
  }

  Play restore(Saved in) {
    dealing.restore(in);
    crowd.restore(in);
    idle = true;
    return this;
  }

  @Override
  public void restate(int ticket, BiConsumer<Decision, List<Term>> question) {
    dealing.restate(ticket, question);
  }

  @Override
  public void weigh(Scale scale) {
    dealing.weigh(scale);
    crowd.weigh(scale);
  }
}

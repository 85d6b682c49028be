package parley.checker.guard;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import parley.kernel.Behaviour;
import parley.kernel.Decision;
import parley.kernel.Input;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Model;
import parley.kernel.steering.Restaged;
import parley.kernel.steering.Steered;

/**
 * A protocol in which some agents are played from outside. Each of those has one decision, {@link
 * #MOVE}, which is always open. Its answer is the agent's next message: a list of the receiver and
 * the content, or the empty list once it has finished. Its argument says why the last was refused,
 * or is empty. <i>Fail</i> means that the agent has gone.
 */
public final class Guarded extends Restaged {
  /** The name of that decision, which none in a scene can have. */
  public static final String MOVE = "next message";

  private final Set<Integer> seats;
  private final Decision move;

  /** Takes the seats of the outside agents. */
  public Guarded(Explorable protocol, Set<Integer> seats) {
    super(protocol);
    this.seats = new TreeSet<>(seats);
    this.move =
        new Decision(
            protocol.decisions().size(),
            MOVE,
            List.of("refusal"),
            Type.Basic.ANY,
            true,
            Decision.NO_DEADLINE,
            false,
            "",
            protocol.place());
  }

  @Override
  public List<Input> inputs() {
    return protocol.inputs();
  }

  @Override
  public List<Decision> decisions() {
    return Stream.concat(protocol.decisions().stream(), Stream.of(move)).toList();
  }

  @Override
  public List<Decision> decisionsOf(int seat) {
    return seats.contains(seat) ? List.of(move) : protocol.decisionsOf(seat);
  }

  @Override
  public Behaviour start(Map<String, Term> inputs) {
    Model model = protocol.model();
    Steered start = model.start(inputs);
    var guards = new TreeMap<Integer, Guard>();
    seats.forEach(seat -> guards.put(seat, new Guard(model, vocabulary(), seat, start.save(seat))));
    return new GuardedRun(model.open(inputs, seats), guards, move, cast());
  }
}

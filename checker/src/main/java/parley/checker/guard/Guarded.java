package parley.checker.guard;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Behaviour;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Input;
import parley.kernel.RoleName;
import parley.kernel.Spelling;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Model;
import parley.kernel.steering.Restaged;
import parley.kernel.steering.Steered;

/**
 * A protocol in which some agents are played from outside. Each of those has one decision, {@link
 * Decision#MOVE}, which is always open. Its answer is the agent's next message: a list of the
 * receiver and the content, or the empty list once it has finished. Its argument says why the last
 * was refused, or is empty. <i>Fail</i> means that the agent has gone.
 */
public final class Guarded extends Restaged {
  private final Set<Integer> seats;
  private final Decision move;

  /** Takes the seats of the outside agents. */
  public Guarded(Explorable protocol, Set<Integer> seats) {
    super(protocol);
    this.seats = new TreeSet<>(seats);
    this.move =
        Decision.open(
            protocol.decisions().size(), Decision.MOVE, List.of("refusal"), protocol.place());
  }

  /**
   * A protocol in which one agent, or the only agent of a role, is played from outside.
   *
   * @throws BadInputException if it has no such one
   */
  public static Guarded of(Explorable protocol, String who) {
    Cast cast = protocol.cast();
    List<Term> members = cast.members(new RoleName(who)).asList();
    if (!((members.size() == 1 ? members.getFirst() : cast.find(who)) instanceof AgentName agent)) {
      throw new BadInputException(
          null,
          protocol.name() + " has no agent, or role of one agent, named " + who,
          Spelling.suggestOrList(who, cast.agents().stream().map(Term::asText).toList()));
    }
    return new Guarded(protocol, Set.of(cast.seatOf(agent)));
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

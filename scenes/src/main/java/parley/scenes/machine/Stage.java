package parley.scenes.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Behaviour;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.Saved;
import parley.kernel.Scale;
import parley.kernel.Status;
import parley.kernel.Term;

/** The state of one conversation of a scene: its agents, and the order in which they will run. */
public final class Stage implements Behaviour {
  final Program program;
  final Agent[] agents;

  /** The questions and timers that are open. While there is one, something can still move. */
  int awaited;

  private int unfinished;

  /** The ready strands form a ring, so that giving way is one store. */
  private @Nullable Strand lastReady;

  private @Nullable Annex annex;

  /** Starts every agent in its first clause. The inputs are in the order of their declarations. */
  Stage(Program program, List<Term> inputs) {
    this.program = program;
    this.agents = new Agent[program.seats.length];
    this.unfinished = agents.length;
    this.annex = inputs.isEmpty() ? null : new Annex(inputs, program.properties.size());
    for (int seat = 0; seat < agents.length; seat++) {
      agents[seat] = new Agent(program.seats[seat]);
      enqueue(agents[seat]);
    }
  }

  /** Takes agents whose states are yet to be restored. Their sends meet no property. */
  Stage(Program program, Agent[] agents) {
    this.program = program;
    this.agents = agents;
    this.unfinished = agents.length;
    this.annex = new Annex(new ArrayList<>(), program.properties.size());
    annex.guarded = false;
  }

  @Override
  public int advance(int quota, Effects effects) {
    var turn = new Turn(this, effects, quota);
    Ending ending = turn.run();
    turn.reportMessages();
    if (ending == null && lastReady == null && awaited == 0) {
      ending = standstill();
    }
    if (ending != null) {
      lastReady = null;
      effects.finish(ending);
    }
    return quota - turn.fuel;
  }

  /** Nothing can move: ends the scene, or fires one idle timeout and returns null. */
  @Nullable Ending standstill() {
    Strand idler = unfinished == 0 || annex == null ? null : annex.idlers().next();
    if (idler == null) {
      return ending();
    }
    unpark(idler, Objects.requireNonNull(idler.at).onFail);
    return null;
  }

  boolean hasFinished() {
    return unfinished == 0;
  }

  /** How it ends if nothing ever moves again. */
  Ending ending() {
    return unfinished == 0
        ? Reports.atEnd(this)
        : new Ending(Status.STUCK, Reports.unreadCount(this), describe("stuck"));
  }

  /** Empties the ring, for a driver that itself picks the ready strand that runs. */
  void forgetOrder(Strand running) {
    lastReady = null;
    running.nextReady = null;
  }

  @Override
  public boolean canMove() {
    return lastReady != null;
  }

  @Override
  public void answered(int ticket, Term value) {
    Strand strand = settle(ticket, Strand.ASKING);
    ((Ask) Objects.requireNonNull(strand.at)).answered(strand, value);
    enqueue(strand);
  }

  @Override
  public void declined(int ticket, String reason) {
    Strand strand = settle(ticket, Strand.ASKING);
    ((Ask) Objects.requireNonNull(strand.at)).declined(strand, reason);
    enqueue(strand);
  }

  @Override
  public void timerFired(int ticket) {
    Strand strand = settle(ticket, Strand.TIMED);
    unpark(strand, ((Park) Objects.requireNonNull(strand.at)).timerFired);
  }

  Strand strand(int ticket) {
    return ticket < agents.length ? agents[ticket] : annex().branches(this).get(ticket);
  }

  @Override
  public @Nullable Saved save() {
    return canMove() ? null : Freezer.freeze(this);
  }

  private Strand settle(int ticket, byte expected) {
    Strand strand = strand(ticket);
    if (strand.state != expected) {
      throw new IllegalStateException("ticket " + ticket + " is not open");
    }
    awaited--;
    return strand;
  }

  void unpark(Strand strand, @Nullable Instruction at) {
    if (strand instanceof Branch branch) {
      Objects.requireNonNull(branch.agent.waiters).remove(branch);
    }
    strand.at = at;
    enqueue(strand);
  }

  void enqueue(Strand strand) {
    strand.state = Strand.READY;
    if (lastReady == null) {
      strand.nextReady = strand;
    } else {
      strand.nextReady = lastReady.nextReady;
      lastReady.nextReady = strand;
    }
    lastReady = strand;
  }

  /** The strand that is running, or will run next. */
  @Nullable Strand firstReady() {
    return lastReady == null ? null : lastReady.nextReady;
  }

  /** The first strand has stopped running. If it is ready it goes last. Returns the new first. */
  @SuppressWarnings({"NullAway", "ReferenceEquality"}) // A ring with a first has a last.
  @Nullable Strand rotate(Strand first) {
    Strand second = first.nextReady;
    if (first.state == Strand.READY) {
      lastReady = first;
      return second;
    }
    first.nextReady = null;
    if (second == first) {
      lastReady = null;
      return null;
    }
    lastReady.nextReady = second;
    return second;
  }

  void retire(Agent agent) {
    agent.state = Strand.FINISHED;
    agent.vars = Agent.NO_VARIABLES;
    unfinished--;
  }

  Annex annex() {
    if (annex == null) {
      annex = new Annex(List.of(), program.properties.size());
    }
    return annex;
  }

  Stream<Strand> strands() {
    return Stream.concat(Arrays.stream(agents), annex().liveBranches());
  }

  @Override
  public Map<String, Term> results() {
    return annex == null ? Map.of() : annex.results();
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    return Reports.whoDoesWhat(this, kind);
  }

  @Override
  public void weigh(Scale scale) {
    strands().forEach(strand -> strand.weigh(scale));
    annex().weigh(scale);
    for (Agent agent : agents) {
      agent
          .unread()
          .forEach(letter -> {
            scale.add(32);
            scale.add(letter.body);
          });
    }
  }
}

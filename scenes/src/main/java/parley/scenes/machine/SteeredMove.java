package parley.scenes.machine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.steering.Director;
import parley.kernel.steering.Oracle;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;
import parley.kernel.steering.Topic;

/**
 * Runs one strand up to where another may run. The instructions do their own work; this steps in
 * only where a run would depend on the order of arrival, the clock or an unknown value.
 */
final class SteeredMove {
  private record Miss(Topic topic, Supplier<BitSet> senders) {}

  private final Stage stage;
  private final Strand strand;
  private final SceneModel model;
  private final Director director;
  private final Timeless world = new Timeless();
  private final Turn turn;

  /** What the present attempt has not found. */
  private final List<Miss> misses = new ArrayList<>();

  private boolean held;
  @Nullable Ending ending;

  SteeredMove(Stage stage, Strand strand, SceneModel model, Director director) {
    this.stage = stage;
    this.strand = strand;
    this.model = model;
    this.director = director;
    this.turn = new Turn(stage, world, 0);
  }

  Steered.Pause run() {
    stage.forgetOrder(strand);
    if (strand instanceof Branch branch) {
      branch.catchUp();
    }
    Instruction at = Objects.requireNonNull(strand.at);
    try {
      for (Instruction next = execute(at); next != null; next = execute(at)) {
        at = next;
      }
    } catch (Fault | KindException | LimitException e) {
      ending = Turn.ending(e, strand, at);
      return Steered.Pause.ENDED;
    } catch (Oracle.TooOpen e) {
      var reason =
          new Diagnostic(Diagnostic.ERROR, at.span, String.valueOf(e.getMessage()))
              .hint("narrow the type that it comes from, as in [text; 0..3] or 1..10");
      ending = Ending.of(Status.ERROR, reason.about(strand.agent.seat.name()));
      return Steered.Pause.ENDED;
    } finally {
      reportMisses(false);
    }
    if (strand instanceof Branch branch) {
      branch.passOnOffer(turn);
    } else if (strand.state == Strand.FINISHED) {
      director.finished();
    }
    return held ? Steered.Pause.HELD : Steered.Pause.FREE;
  }

  private @Nullable Instruction execute(Instruction at) {
    int number = model.flow.number(at);
    if (number >= 0) {
      director.reached(number);
    }
    // With no fuel, a call stops at the start of its clause and does not run on into it.
    turn.fuel = at instanceof Call ? 0 : Integer.MAX_VALUE;
    return switch (at) {
      case Attempt attempt when attempt.begins -> {
        reportMisses(false);
        strand.beginAttempt();
        yield at.next;
      }
      case Receive receive -> receive(receive);
      case Send send -> send(send);
      case Park park -> park(park);
      case Compute compute -> compute(compute);
      case SetDeadline deadline -> {
        if (deadline.when.constant() == null) {
          Deadlines.moment(deadline.when.value(strand.vars));
        }
        strand.vars[deadline.target] = Int.of(Park.NEVER);
        yield at.next;
      }
      case Call call ->
          call.execute(strand, turn) instanceof Instruction failed ? failed : goRound(strand.at);
      case NextElement head -> {
        Unknowns.needElements(strand.vars[head.remaining]);
        yield goRound(at.execute(strand, turn));
      }
      case ParallelFor loop -> {
        Unknowns.needElements(loop.list.value(strand.vars));
        yield at.execute(strand, turn);
      }
      default -> at.execute(strand, turn);
    };
  }

  private @Nullable Instruction goRound(@Nullable Instruction next) {
    held = director.holds();
    strand.at = next;
    return held ? null : next;
  }

  /** Lets the chosen sender's letter overtake the others, and then receives as any run does. */
  private @Nullable Instruction receive(Receive receive) {
    var offers = new ArrayList<Letter>();
    var senders = new BitSet();
    strand
        .agent
        .unread()
        .forEach(letter -> {
          if (!senders.get(letter.from.index()) && receive.accepts(letter, strand.vars)) {
            senders.set(letter.from.index());
            offers.add(letter);
          }
        });
    Term name = receive.name.known(strand.vars);
    Term role = receive.role.known(strand.vars);
    misses.add(new Miss(model.topic(receive.channel), () -> silent(name, role, senders)));
    if (offers.isEmpty()) {
      if (!model.patience.isAwaited(receive)) {
        director.note(receive.span, () -> "finds no " + Reports.awaited(receive, strand, stage));
      }
      return receive.miss(strand, turn);
    }
    int earliest = offers.getFirst().from.index();
    int from = offers.size() == 1 ? earliest : director.sender(earliest, senders);
    Letter letter = offers.stream().filter(it -> it.from.index() == from).findFirst().orElseThrow();
    strand.agent.putFirst(letter);
    director.took(new Post(from, letter.channel.content(letter.body)), receive.span);
    return receive.execute(strand, turn);
  }

  /** Those whom an address admits, and who have offered nothing. */
  private BitSet silent(@Nullable Term name, @Nullable Term role, BitSet offering) {
    Cast cast = stage.program.cast;
    var seats = new BitSet();
    List<? extends Term> agents =
        name != null ? List.of(name) : role != null ? cast.members(role).asList() : cast.agents();
    for (Term agent : agents) {
      if (agent instanceof AgentName member) {
        seats.set(cast.seatOf(member));
      }
    }
    seats.andNot(offering);
    return seats;
  }

  private void reportMisses(boolean waiting) {
    misses.forEach(miss -> director.missed(miss.topic, miss.senders, waiting));
    misses.clear();
  }

  private @Nullable Instruction send(Send send) {
    Term body = send.body.value(strand.vars);
    Instruction next = send.execute(strand, turn);
    if (!world.receivers.isEmpty()) {
      var post = new Post(strand.agent.seat.index(), send.channel.content(body));
      director.sent(post, world.receivers, send.span);
    }
    return next;
  }

  private @Nullable Instruction park(Park park) {
    Instruction next = park.execute(strand, turn);
    if (strand.isParked()) {
      reportMisses(model.patience.isQuiet(park));
    } else if (park.deadline != Park.NONE && director.timesOut()) {
      director.note(park.span, () -> "times out");
      strand.at = park.onFail;
    }
    return next;
  }

  private @Nullable Instruction compute(Compute compute) {
    var args = new ArrayList<Term>(compute.args().size());
    for (var arg : compute.args()) {
      args.add(arg.value(strand.vars));
    }
    Term result;
    if (compute.builtin == Builtin.DEADLINE) {
      strand.acted();
      result = Deadlines.at(OpenBuiltins.later(director.now(), args.getFirst()));
    } else if (!Oracle.CURRENT.isBound() || !OpenBuiltins.readsUnknown(compute.builtin, args)) {
      if (compute.builtin == Builtin.MEMBERS && Oracle.CURRENT.isBound()) {
        Oracle.CURRENT.get().spells(stage.program.cast.members(args.getFirst()));
      }
      return compute.execute(strand, turn);
    } else {
      result = OpenBuiltins.apply(compute.builtin, args);
    }
    if (result == null) {
      return turn.fail(compute, strand);
    }
    compute.store(result, strand);
    return compute.next;
  }
}

package parley.checker.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Answers;
import parley.checker.values.Choices;
import parley.kernel.BadInputException;
import parley.kernel.Cast;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Input;
import parley.kernel.KindException;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Unknown;
import parley.kernel.steering.Steered;

/** Makes moves in whole states. Each thread has its own. */
final class Mover {
  private static final Ending BREACH =
      Ending.of(Status.FAILED, new Diagnostic("violated", null, "a send breaks a property"));

  /** Takes what comes of a move. {@code ruled} is what the guards had to assume, if anything. */
  interface Sink {
    /** The state is only lent. */
    void reached(int[] state, Move move, @Nullable Piece ruled);

    void stopped(Ending ending, Move move, @Nullable Piece ruled);
  }

  /** Values for the inputs, and the state that they start. */
  interface Opening {
    void offer(Map<String, Term> inputs, int[] state);
  }

  final Canon canon;

  /** Whether the move that is being made may be impossible for some of the values of its state. */
  boolean doubtful;

  private final Space space;
  private final Knowledge knowledge;
  private final int[] next;

  Mover(Space space, Renamer renamer, Knowledge knowledge) {
    this.space = space;
    this.knowledge = knowledge;
    this.canon = new Canon(space, renamer, knowledge);
    this.next = new int[space.width];
  }

  /** Offers every first state. Returns why some are left out, if any are. */
  @Nullable Diagnostic open(Opening opening) {
    var choices = new Choices();
    long left = space.mostChoices;
    do {
      if (left-- == 0) {
        return space.task.met(Limit.CHOICES);
      } else if (space.task.interruption().get() instanceof Diagnostic reason) {
        return reason;
      }
      var answers =
          new Answers(space.task.cast(), space.strategy.coarse(), choices, Unknown.Origin.INPUT);
      var inputs = new HashMap<>(space.task.inputs());
      for (Input input : space.task.protocol().inputs()) {
        try {
          inputs.computeIfAbsent(input.name(), _ -> answers.of(input.type()));
        } catch (KindException e) {
          throw new BadInputException(
              input.place(),
              "the input " + input.name() + " can have no value: " + e.getMessage(),
              null);
        }
      }
      Steered stage = space.model.start(inputs);
      for (int seat = 0; seat < space.seats; seat++) {
        next[seat] =
            space.part(
                    seat, space.piece(Piece.Sort.AGENT, stage.save(seat)), Part.FREE, new long[0])
                .id;
      }
      next[space.guardsAt] = space.piece(Piece.Sort.GUARDS, space.model.guards()).id;
      next[space.factsAt] = space.noFacts.id;
      canon.apply(next);
      opening.offer(inputs, next);
    } while (choices.next());
    return null;
  }

  /** Makes a move, and says whether anything came of it. */
  boolean make(int seat, Move move, int[] state, Sink sink) {
    int facts = state[space.factsAt];
    doubtful = move.doubtful;
    if (move.assumed != null) {
      if (!(knowledge.assume(facts, move.assumed) instanceof Knowledge.Learnt learnt)) {
        return false;
      }
      facts = learnt.facts();
      doubtful |= learnt.doubtful();
    }
    if (!move.trail.taken) {
      move.trail.taken = true;
    }
    if (move.ending instanceof Ending ending) {
      sink.stopped(ending, move, null);
    } else if (move.stays && facts == state[space.factsAt]) {
      return false;
    } else if (move.content instanceof Piece content
        && Objects.requireNonNull(content.topic).entangled() != 0) {
      for (Knowledge.Ruling ruling : knowledge.rule(state[space.guardsAt], content)) {
        int more =
            ruling.assumed() == null
                ? facts
                : knowledge.assume(facts, ruling.assumed()) instanceof Knowledge.Learnt learnt
                    ? learnt.facts()
                    : -1;
        if (more >= 0 && ruling.guards() instanceof Piece guards) {
          finish(seat, move, state, guards.id, more, ruling.assumed(), sink);
        } else if (more >= 0) {
          sink.stopped(BREACH, move, ruling.assumed());
        }
      }
    } else {
      finish(seat, move, state, state[space.guardsAt], facts, null, sink);
    }
    return true;
  }

  private void finish(
      int seat, Move move, int[] state, int guards, int facts, @Nullable Piece ruled, Sink sink) {

    System.arraycopy(state, 0, next, 0, space.seats);
    next[seat] = move.after;
    next[space.guardsAt] = guards;
    next[space.factsAt] = facts;
    if (move.content instanceof Piece content) {
      long letter = Part.letter(seat, content);
      for (int receiver : move.receivers) {
        next[receiver] = space.deliver(letter, space.part(next, receiver));
        if (next[receiver] < 0) {
          sink.stopped(overflow(seat, receiver), move, ruled);
          return;
        }
      }
    }
    canon.apply(next);
    sink.reached(next, move, ruled);
  }

  private Ending overflow(int sender, int receiver) {
    Cast cast = space.task.cast();
    Diagnostic met = space.task.met(Limit.MAILBOX);
    String who = ", from " + cast.agent(sender) + " to " + cast.agent(receiver);
    return Ending.of(
        Status.ERROR, new Diagnostic(met.kind(), null, met.message() + who).with(met.notes()));
  }

  /** How the conversation ends in a state from which nothing comes of any move. */
  Ending standstill(int[] state) {
    List<Part> parts = space.parts(state);
    return space.model.standstill(
        parts.stream().map(part -> part.agent.term).toList(),
        parts.stream().map(space::mailbox).toList(),
        space.piece(state[space.guardsAt]).term);
  }
}

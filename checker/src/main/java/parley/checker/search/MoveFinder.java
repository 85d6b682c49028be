package parley.checker.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Step;
import parley.checker.values.Choices;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/** Finds the moves of a part by making them: every cue, with every combination of choices. */
final class MoveFinder {
  /** How many moves it makes between two looks at whether work must stop. */
  private static final int PATIENCE = 256;

  private final Part part;
  private final BitSet passedOver;
  private final Space space;
  private final List<Post> mailbox;
  private @Nullable Steered unused;
  private long tried;

  // For the strand in hand: its moves, whether another strand may compete with it, and whether
  // it does more than run up to a wait.
  private Moves moves = new Moves();
  private final List<Move> found = new ArrayList<>();
  private boolean rivalled;
  private boolean sociable;

  MoveFinder(Part part, BitSet passedOver, Space space) {
    this.part = part;
    this.passedOver = passedOver;
    this.space = space;
    this.mailbox = space.mailbox(part);
  }

  Moves find() {
    var byStrand = new LinkedHashMap<Integer, List<Cue>>();
    for (Cue cue : untouched().cues(part.seat)) {
      if (part.holder == Part.FREE || part.holder == cue.strand()) {
        byStrand.computeIfAbsent(cue.strand(), _ -> new ArrayList<>(2)).add(cue);
      }
    }
    var strands = new ArrayList<Moves>();
    var loners = new ArrayList<Moves>();
    for (List<Cue> cues : byStrand.values()) {
      strands.add(ofStrand(cues));
      if (moves.ordinary > 0 && !moves.sweeping && !rivalled) {
        loners.add(sociable ? moves : unwatching(moves));
      }
    }
    Moves all = Moves.of(strands);
    all.passedOver = passedOver;
    all.restless |= part.outlook().restless();
    all.loners = all.restless ? all.loners : loners.toArray(all.loners);
    return all;
  }

  private Moves ofStrand(List<Cue> cues) {
    moves = new Moves();
    found.clear();
    rivalled = false;
    sociable = false;
    cues.forEach(this::tryEachWay);
    if (found.size() > 1) {
      var effects = new HashSet<List<?>>();
      found.removeIf(move -> !effects.add(move.effect()));
    }
    moves.all = found.toArray(moves.all);
    found.forEach(move -> moves.ordinary += move.stays || move.lastResort ? 0 : 1);
    return moves;
  }

  /** To run up to a wait and park there is the same whether its message comes before or after. */
  private static Moves unwatching(Moves moves) {
    var same = new Moves();
    same.all = moves.all;
    return same;
  }

  /** The agent before any move, to look at. */
  private Steered untouched() {
    if (unused == null) {
      unused = space.model.alone(part.seat, part.agent.term, mailbox);
    }
    return unused;
  }

  /** The same, to make a move with. */
  private Steered fresh() {
    Steered stage = untouched();
    unused = null;
    return stage;
  }

  private void tryEachWay(Cue cue) {
    var choices = new Choices();
    do {
      var probe = new Probe(space, choices, part.unknowns.length > 0, passedOver);
      Diagnostic refusal =
          ++tried > space.mostChoices
              ? space.task.met(Limit.CHOICES)
              : tried % PATIENCE == 0 ? space.task.interruption().get() : null;
      try {
        if (refusal == null) {
          tryOnce(cue, probe);
        }
      } catch (KindException | LimitException e) {
        refusal =
            new Diagnostic(Diagnostic.ERROR, null, "cannot go on: " + e.getMessage())
                .about(space.task.cast().agent(part.seat));
      }
      if (refusal != null) {
        addEnding(Step.of(cue, null), probe, Ending.of(Status.ERROR, refusal));
        return;
      }
    } while (choices.next());
  }

  private void tryOnce(Cue cue, Probe probe) {
    Steered stage = fresh();
    Term answer =
        cue.kind() == Cue.Kind.ANSWER
            ? probe.answers.of(Objects.requireNonNull(cue.decision()).type())
            : null;
    Steered.Pause pause = probe.direct(() -> stage.move(cue, answer, probe));
    boolean held = pause == Steered.Pause.HELD;
    var step =
        new Step(
            part.seat,
            cue.strand(),
            cue.kind(),
            answer,
            List.copyOf(probe.senders),
            probe.timesOut,
            List.copyOf(probe.readings),
            held ? probe.rounds : 0);
    if (pause == Steered.Pause.ENDED) {
      addEnding(step, probe, stage.ending());
    } else if (addMove(step, probe, stage).stays) {
      // A quiet wait is saved as about to be tried, so it can time out only through such an
      // attempt.
      for (Cue.Kind kind : List.of(Cue.Kind.TIMEOUT, Cue.Kind.IDLE)) {
        if (stage.cue(part.seat, cue.strand(), kind) instanceof Cue timeout) {
          stage.move(timeout, null, probe);
          addMove(Step.of(timeout, null), probe, stage);
        }
      }
    }
  }

  private void addEnding(Step step, Probe probe, Ending ending) {
    add(step, probe, true).ending = ending;
  }

  private Move addMove(Step step, Probe probe, Steered stage) {
    boolean held = step.rounds() > 0;
    Piece agent = space.piece(Piece.Sort.AGENT, probe.blur(stage.save(part.seat)));
    Part after =
        space.part(part.seat, agent, held ? step.strand() : Part.FREE, lettersWithout(probe.taken));
    Piece content =
        probe.sent == null
            ? null
            : space.piece(Piece.Sort.CONTENT, probe.blur(probe.sent.content()));
    Move move = add(step, probe, held);
    move.after = after.id;
    move.stays = step.kind() == Cue.Kind.RUN && after.id == part.id && content == null && !held;
    moves.restless |= after.outlook().restless();
    if (content != null) {
      move.content = content;
      move.receivers = probe.receivers.stream().mapToInt(seat -> seat).toArray();
      probe.receivers.forEach(moves.receivers::set);
      moves.sentTopics |= Objects.requireNonNull(content.topic).bit();
      moves.entangled |= content.topic.entangled();
    }
    boolean deals = content != null || !probe.taken.isEmpty();
    sociable |= deals || move.stays || probe.looked || step.kind().endsWait();
    rivalled = rivalled || (deals && step.strand() > 0 && hasRival(step, probe));
    return move;
  }

  /** A branch that may become restless would notice any message being taken. */
  private boolean hasRival(Step step, Probe probe) {
    if (!space.strategy.partialOrder() || part.outlook().notices() == -1) {
      return true;
    }
    return !untouched()
        .hasNoRival(part.seat, step.strand(), probe.taken, probe.sent, probe.receivers);
  }

  private Move add(Step step, Probe probe, boolean sweeping) {
    var move = new Move(step, space.trail(probe.reached));
    if (!probe.assumed().list().isEmpty()) {
      move.assumed = space.piece(Piece.Sort.FACTS, probe.assumed().term());
      move.doubtful = space.reasoner.isDoubtful(probe.assumed());
    }
    if (sweeping || move.assumed != null) {
      moves.sweeping = true;
    }
    moves.watchedTopics |= probe.missedTopics;
    moves.watchedSenders.or(probe.missedSenders);
    found.add(move);
    return move;
  }

  private long[] lettersWithout(List<Post> taken) {
    long[] letters = part.letters.clone();
    int left = letters.length;
    for (Post post : taken) {
      int at = 0;
      while (Part.sender(letters[at]) != post.sender()
          || !space.piece(Part.content(letters[at])).term.equals(post.content())) {
        at++;
      }
      System.arraycopy(letters, at + 1, letters, at, --left - at);
    }
    return Arrays.copyOf(letters, left);
  }
}

package parley.checker.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Step;
import parley.checker.values.Fact;
import parley.checker.values.Witness;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Unknown;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/** All the moves of a part, found by making them; and what the reduction needs to know of them. */
final class Moves {
  private static final int[] NOBODY = {};

  Move[] all = {};

  /** The topics and senders of the messages whose arrival could change these moves. */
  long watchedTopics;

  final BitSet watchedSenders = new BitSet(0);

  /** What they send, to whom, and the topics that properties watch together with that. */
  long sentTopics;

  final BitSet receivers = new BitSet(0);
  long entangled;

  /** Whether one of them can affect anyone: it ends the run, holds it, or settles a test. */
  boolean sweeping;

  /** Whether any message at all can affect them. */
  boolean restless;

  /** How many there are, other than attempts that stay and last resorts. */
  int ordinary;

  /** A strand that can move, and whose moves nothing can affect or notice; or -1. */
  int privateStrand = -1;

  private Moves() {}

  static Moves of(Part part, Space space) {
    var moves = new Moves();
    moves.new Finder(part, space).findAll();
    return moves;
  }

  private final class Finder {
    private final Part part;
    private final Space space;
    private final List<Post> mailbox;
    private final List<Move> found = new ArrayList<>();
    private final Set<List<?>> effects = new HashSet<>();
    private final BitSet sociable = new BitSet();
    private @Nullable Steered unused;
    private long tried;

    Finder(Part part, Space space) {
      this.part = part;
      this.space = space;
      this.mailbox = space.mailbox(part);
    }

    private Steered fresh() {
      Steered stage =
          unused != null ? unused : space.model.alone(part.seat, part.agent.term, mailbox);
      unused = null;
      return stage;
    }

    void findAll() {
      restless = part.outlook().restless();
      Steered first = fresh();
      unused = first;
      for (Cue cue : first.cues(part.seat)) {
        if (part.holder == Part.FREE || part.holder == cue.strand()) {
          tryEachWay(cue);
        }
      }
      all = found.toArray(all);
      for (Move move : all) {
        if (privateStrand < 0 && !restless && !sociable.get(move.step().strand())) {
          privateStrand = move.step().strand();
        }
      }
    }

    private void tryEachWay(Cue cue) {
      var choices = new Choices();
      do {
        var probe = new Probe(space, choices, part.unknowns.length > 0);
        Diagnostic refusal =
            ++tried > space.task.limit(Limit.CHOICES)
                ? space.task.met(Limit.CHOICES)
                : tried % 256 == 0 ? space.task.interruption().get() : null;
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
          add(Step.of(cue, null), probe, part, Ending.of(Status.ERROR, refusal), null, false);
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
        add(step, probe, part, stage.ending(), null, false);
        return;
      }
      Part after = saved(stage, probe, held ? cue.strand() : Part.FREE);
      Piece content =
          probe.sent == null
              ? null
              : space.piece(Piece.Sort.CONTENT, probe.blur(probe.sent.content()));
      boolean stays = cue.kind() == Cue.Kind.RUN && after.equals(part) && content == null && !held;
      add(step, probe, after, null, content, stays);
      // A quiet wait is saved as about to be tried, so it can time out only through such an
      // attempt.
      for (Cue.Kind kind : stays ? List.of(Cue.Kind.TIMEOUT, Cue.Kind.IDLE) : List.<Cue.Kind>of()) {
        if (stage.cue(part.seat, cue.strand(), kind) instanceof Cue timeout) {
          stage.move(timeout, null, probe);
          add(Step.of(timeout, null), probe, saved(stage, probe, Part.FREE), null, null, false);
        }
      }
    }

    private Part saved(Steered stage, Probe probe, int holder) {
      long[] letters = part.letters.clone();
      int left = letters.length;
      for (Post post : probe.taken) {
        int at = 0;
        while (Part.sender(letters[at]) != post.sender()
            || !space.piece(Part.content(letters[at])).term.equals(post.content())) {
          at++;
        }
        System.arraycopy(letters, at + 1, letters, at, --left - at);
      }
      Piece agent = space.piece(Piece.Sort.AGENT, probe.blur(stage.save(part.seat)));
      return space.part(part.seat, agent, holder, Arrays.copyOf(letters, left));
    }

    private void add(
        Step step,
        Probe probe,
        Part after,
        @Nullable Ending ending,
        @Nullable Piece content,
        boolean stays) {
      List<Fact> tests = probe.assumed.list();
      Piece assumed = tests.isEmpty() ? null : space.piece(Piece.Sort.FACTS, probe.assumed.term());
      int[] to =
          content == null ? NOBODY : probe.receivers.stream().mapToInt(seat -> seat).toArray();
      var move =
          new Move(
              step,
              assumed,
              after,
              ending,
              content,
              to,
              stays,
              isDoubtful(tests),
              space.trail(probe.reached));
      watchedTopics |= probe.missedTopics;
      watchedSenders.or(probe.missedSenders);
      restless |= after.outlook().restless();
      boolean sweeps = ending != null || assumed != null || after.holder != Part.FREE;
      sweeping |= sweeps;
      if (content != null) {
        sentTopics |= Objects.requireNonNull(content.topic).bit();
        entangled |= content.topic.entangled();
        IntStream.of(to).forEach(receivers::set);
      }
      if (sweeps
          || stays
          || content != null
          || probe.looked
          || !probe.taken.isEmpty()
          || step.kind().endsWait()) {
        sociable.set(step.strand());
      }
      if (effects.add(
          Arrays.asList(
              step.strand(),
              step.needsTimer(),
              move.isLastResort(),
              assumed,
              after,
              ending,
              content,
              probe.receivers,
              stays,
              move.trail()))) {
        found.add(move);
        ordinary += stays || move.isLastResort() ? 0 : 1;
      }
    }

    private boolean isDoubtful(List<Fact> tests) {
      // That a stand-in equals what it stands for is no test.
      List<Fact> real =
          tests.stream()
              .filter(fact ->
                  Stream.of(fact.a(), fact.b())
                      .noneMatch(
                          side -> side instanceof Unknown it && it.isBlurred() && it.number() < 0))
              .toList();
      return real.stream().anyMatch(fact -> fact.roots().stream().anyMatch(Unknown::isBlurred))
          || (!real.isEmpty() && Witness.of(real, space.task.cast()) == null);
    }
  }
}

package parley.checker.trace;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Ending;
import parley.kernel.Int;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Director;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/** Plays steps on a whole conversation, and writes down what was really played. */
public final class Player {
  /** How many rounds of a loop one move may make before it counts as never giving way. */
  private static final int ROUNDS = 10_000_000;

  private final Steered stage;
  private final Audience audience;
  private final @Nullable Whims whims;
  private final List<Step> played = new ArrayList<>();

  /** The seats that may have a move; and of the others, those that may time out when idle. */
  private final Roster lively;

  private final Roster idle;
  private Term clock = Int.of(0);
  private boolean strayed;
  private boolean spinning;
  private @Nullable Ending ending;

  /** Makes the choices within a move that its step leaves open. */
  public interface Whims {
    /** Whose message to take. */
    int sender(int earliest, BitSet senders);

    /** Whether the time of a wait is up. */
    boolean timesOut();

    /** How many milliseconds have passed since the clock was last read. */
    long elapsed();
  }

  /**
   * Takes a conversation at its start. With no whims, nothing happens that a step does not force.
   */
  public Player(Steered stage, int seats, Audience audience, @Nullable Whims whims) {
    this.stage = stage;
    this.audience = audience;
    this.whims = whims;
    this.lively = new Roster(seats);
    this.idle = new Roster(seats);
    IntStream.range(0, seats).forEach(lively::add);
  }

  /** Plays a step if it can be played now, and says whether it could, just as it is written. */
  public boolean play(Step step) {
    if (step.kind() == Cue.Kind.IDLE) {
      settle();
      if (!moves(_ -> 0).isEmpty()) {
        return false;
      }
    } else if (step.kind() == Cue.Kind.TIMEOUT
        && cue(step, step.kind()) == null
        && cue(step, Cue.Kind.RUN) instanceof Cue attempt) {
      move(attempt, Step.of(attempt, null));
    }
    if (!(cue(step, step.kind()) instanceof Cue cue)) {
      return false;
    }
    strayed = false;
    move(cue, step);
    return !strayed;
  }

  /** The cue of a step, if it can be played now. */
  public @Nullable Cue cue(Step step, Cue.Kind kind) {
    return ending != null ? null : stage.cue(step.seat(), step.strand(), kind);
  }

  private void move(Cue cue, Step step) {
    var move = new Move(step);
    Steered.Pause pause = stage.move(cue, step.answer(), move);
    lively.add(step.seat());
    spinning = pause == Steered.Pause.HELD;
    played.add(
        new Step(
            step.seat(),
            step.strand(),
            step.kind(),
            step.answer(),
            move.senders,
            move.timedOut,
            move.readings,
            spinning ? move.rounds : 0));
    if (pause == Steered.Pause.ENDED) {
      ending = stage.ending();
    }
  }

  /** Lets every wait that was woken try again. Where none can go on, that parks them all. */
  public void settle() {
    for (int seat : lively.copy()) {
      for (Cue ready : stage.cues(seat)) {
        if (ready.kind() == Cue.Kind.RUN
            && !spinning
            && cue(Step.of(ready, null), Cue.Kind.RUN) instanceof Cue cue) {
          move(cue, Step.of(cue, null));
        }
      }
    }
  }

  /** The cues of one agent who can move, picked by its index among so many; none if none can. */
  public List<Cue> moves(IntUnaryOperator pick) {
    while (lively.size() > 0 && ending == null) {
      int seat = lively.get(pick.applyAsInt(lively.size()));
      var cues = new ArrayList<>(stage.cues(seat));
      if (cues.removeIf(cue -> cue.kind() == Cue.Kind.IDLE)) {
        idle.add(seat);
      }
      if (!cues.isEmpty()) {
        return cues;
      }
      lively.remove(seat);
    }
    return List.of();
  }

  /** Where there are no {@link #moves}: the cues of one agent who times out for that reason. */
  public List<Cue> lastResorts(IntUnaryOperator pick) {
    while (idle.size() > 0 && ending == null) {
      int seat = idle.get(pick.applyAsInt(idle.size()));
      List<Cue> cues = stage.cues(seat);
      if (!cues.isEmpty()) {
        return cues;
      }
      idle.remove(seat);
    }
    return List.of();
  }

  /** How the conversation has ended, or null if it can go on. */
  public @Nullable Ending ending() {
    if (ending == null && moves(_ -> 0).isEmpty() && lastResorts(_ -> 0).isEmpty()) {
      ending = stage.ending();
    }
    return ending;
  }

  /** Whether the last move was cut short, so that nothing else may follow it. */
  public boolean isSpinning() {
    return spinning;
  }

  /** The steps so far, with every choice that was made in them. */
  public List<Step> played() {
    return played;
  }

  /** The conversation. */
  public Steered stage() {
    return stage;
  }

  private final class Move implements Director {
    final Step step;
    final List<Integer> senders = new ArrayList<>(0);
    final List<Term> readings = new ArrayList<>(0);
    boolean timedOut;
    boolean overtaking;
    int rounds;

    Move(Step step) {
      this.step = step;
    }

    @Override
    public int sender(int earliest, BitSet offering) {
      int sender = earliest;
      if (senders.size() < step.senders().size()) {
        int forced = step.senders().get(senders.size());
        strayed |= !offering.get(forced);
        sender = offering.get(forced) ? forced : earliest;
      } else if (whims != null) {
        sender = whims.sender(earliest, offering);
      }
      overtaking = sender != earliest;
      senders.add(sender);
      return sender;
    }

    @Override
    public boolean timesOut() {
      timedOut = step.timesOut() || (whims != null && whims.timesOut());
      return timedOut;
    }

    @Override
    public boolean holds() {
      return ++rounds == (step.rounds() > 0 ? step.rounds() : ROUNDS);
    }

    @Override
    public Term now() {
      long forced =
          readings.size() < step.clock().size() ? step.clock().get(readings.size()).asLong() : 0;
      clock = Int.of(Math.max(forced, clock.asLong() + (whims == null ? 0 : whims.elapsed())));
      readings.add(clock);
      return clock;
    }

    @Override
    public void sent(Post post, List<Integer> receivers, Span place) {
      receivers.forEach(lively::add);
      audience.sent(post, receivers, place);
    }

    @Override
    public void took(Post post, Span place) {
      audience.took(step.seat(), post, overtaking, place);
      overtaking = false;
    }

    @Override
    public void arrived(int seat, Post post) {
      audience.arrived(seat, post);
    }

    @Override
    public void reached(int operation) {
      audience.reached(operation);
    }

    @Override
    public void note(Span place, Supplier<String> what) {
      audience.note(step.seat(), place, what);
    }

    @Override
    public void finished() {
      audience.finished(step.seat());
    }
  }
}

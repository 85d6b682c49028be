package parley.checker.trace;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;
import parley.kernel.steering.Cue;

/**
 * One move of a run, with every choice that is made in it.
 *
 * @param seat whose it is
 * @param strand which of that agent's lines of control makes it
 * @param kind what sets it off
 * @param answer what the mind says, if that is what sets it off
 * @param senders whose message it takes, each time that there is a choice; after these, the
 *     earliest
 * @param timesOut whether it ends with a failed attempt whose time is up
 * @param clock what it reads each time that it makes a deadline; after these, the same again
 * @param rounds for a move that never gives way, how many rounds of its loop to play; otherwise 0
 */
public record Step(
    int seat,
    int strand,
    Cue.Kind kind,
    @Nullable Term answer,
    List<Integer> senders,
    boolean timesOut,
    List<Term> clock,
    int rounds) {
  /** A step that forces nothing but its cue and its answer. */
  public static Step of(Cue cue, @Nullable Term answer) {
    return new Step(cue.seat(), cue.strand(), cue.kind(), answer, List.of(), false, List.of(), 0);
  }

  /** Whether a timeout or a deadline passes in it. */
  public boolean needsTimer() {
    return timesOut || kind.needsTimer();
  }

  /** This step with its seats and its values changed. */
  public Step map(IntUnaryOperator seats, UnaryOperator<Term> values) {
    return new Step(
        seats.applyAsInt(seat),
        strand,
        kind,
        answer == null ? null : values.apply(answer),
        senders.stream().map(seats::applyAsInt).toList(),
        timesOut,
        clock.stream().map(values).toList(),
        rounds);
  }

  /** This step, which was cut short, and the one that runs on from it. */
  public Step then(Step rest) {
    return new Step(
        seat,
        strand,
        kind,
        answer,
        Stream.concat(senders.stream(), rest.senders.stream()).toList(),
        rest.timesOut,
        Stream.concat(clock.stream(), rest.clock.stream()).toList(),
        rest.rounds == 0 ? 0 : rounds + rest.rounds);
  }
}

package parley.scenes.machine;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Int;
import parley.kernel.Span;
import parley.kernel.Term;

/**
 * What follows a failed attempt of a {@code waitfor}. It goes on to the next attempt, or leaves by
 * its failure exit for the handler of the timeout.
 */
public final class Park extends Instruction {
  /** What stands for a slot that this wait does not need. */
  public static final int NONE = -1;

  static final long NEVER = Long.MAX_VALUE;
  private static final long FIRST_PAUSE = 20;
  private static final long LONGEST_PAUSE = 30_000;

  final int deadline;
  private final int pause;
  final boolean idle;

  /** The receives with which an attempt can start, for telling a user what is awaited. */
  final List<Receive> awaited;

  /** Where the strand goes on when its timer fires. */
  final Instruction timerFired;

  /**
   * Makes the instruction.
   *
   * @param deadline the slot that holds the deadline of the timeout
   * @param pause the slot for the last back-off, if an attempt may ask a mind
   * @param idle whether it times out when nothing else can move
   */
  public Park(int deadline, int pause, boolean idle, List<Receive> awaited, Span span) {
    super(span);
    this.deadline = deadline;
    this.pause = pause;
    this.idle = idle;
    this.awaited = awaited;
    this.timerFired =
        new Instruction(span) {
          @Override
          @Nullable Instruction execute(Strand strand, Turn turn) {
            return expired(strand, turn) ? Park.this.onFail : Park.this.next;
          }
        };
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    boolean changed = strand.calm == 0;
    boolean asked = strand.unasked == 0;
    List<Branch.Miss> misses = strand instanceof Branch branch ? branch.misses : null;
    strand.leaveAttempts(1);
    if (expired(strand, turn)) {
      return turn.giveWay(strand, changed && hasGrace(strand) ? next : onFail);
    } else if (changed) {
      return turn.giveWay(strand, next);
    }
    strand.at = this;
    strand.state = Strand.PARKED;
    if (strand instanceof Branch branch) {
      branch.misses = misses;
      Objects.requireNonNull(branch.agent.waiters).add(branch);
    }
    if (asked) {
      turn.setTimer(strand, Math.min(deadline(strand), backOff(strand.vars, turn)));
    } else if (deadline != NONE) {
      turn.setTimerLater(strand);
    } else if (idle) {
      turn.stage.annex().idlers().add(strand);
    }
    return null;
  }

  /** The moment at which it times out, or {@link #NEVER}. */
  long deadline(Strand strand) {
    return deadline == NONE ? NEVER : Objects.requireNonNull(strand.vars[deadline]).asLong();
  }

  private boolean expired(Strand strand, Turn turn) {
    return deadline != NONE && turn.now() >= deadline(strand);
  }

  /**
   * Time is up, but messages that came in time may not have been looked at. Allows one more attempt
   * for each, and none for those that come later, so that a flood cannot hold the timeout off. The
   * slot of the deadline counts them, as a moment before 0.
   */
  private boolean hasGrace(Strand strand) {
    long moment = deadline(strand);
    long attempts = moment >= 0 ? strand.agent.unread().count() : -moment - 1;
    strand.vars[deadline] = Int.of(-attempts);
    return attempts > 0;
  }

  private long backOff(@Nullable Term[] vars, Turn turn) {
    long millis =
        vars[pause] instanceof Int last ? Math.min(2 * last.asLong(), LONGEST_PAUSE) : FIRST_PAUSE;
    vars[pause] = Int.of(millis);
    return turn.after(millis);
  }
}

package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Scale;
import parley.kernel.Term;

/** A line of control: an agent, or a branch of one of its {@code par}s. */
abstract sealed class Strand permits Agent, Branch {
  static final byte READY = 0;
  static final byte PARKED = 1;

  /** Parked, with a timer that the driver knows of. */
  static final byte TIMED = 2;

  static final byte ASKING = 3;
  static final byte FORKED = 4;
  static final byte FINISHED = 5;

  final Agent agent;

  /** Where it goes on, or the instruction at which it stands still. */
  @Nullable Instruction at;

  @Nullable Term[] vars;
  Call.@Nullable Frame caller;
  @Nullable Strand nextReady;
  byte state;

  /** Whether it is among the {@link Idlers}. */
  boolean idler;

  /**
   * How many of its open attempts, from the innermost outward, have seen no message arrive or be
   * consumed. An outer attempt has seen all that an inner one has, so one count stands for a flag
   * on each.
   */
  int calm;

  /** Likewise, how many of the calm ones have asked no mind. */
  int unasked;

  /** Makes a strand of an agent, or, given none, the agent's own. */
  Strand(@Nullable Agent agent, @Nullable Instruction at, @Nullable Term[] vars) {
    this.agent = agent == null ? (Agent) this : agent;
    this.at = at;
    this.vars = vars;
  }

  /** What the driver knows its question or timer by. It never has both. */
  abstract int ticket();

  /** How many calls are open in its agent, down to this strand. */
  int depth() {
    return caller == null ? 0 : caller.depth;
  }

  void beginAttempt() {
    calm++;
    unasked++;
  }

  final void leaveAttempts(int count) {
    if (calm > 0) {
      calm = Math.max(0, calm - count);
      unasked = Math.max(0, unasked - count);
    }
    acted();
  }

  final void mailboxChanged() {
    calm = 0;
    unasked = 0;
  }

  /** Notes a receive that found nothing. */
  void missed(Receive receive) {}

  /** Notes that the present attempt has done more than look, so that repeating it would show. */
  void acted() {}

  final boolean isParked() {
    return state == PARKED || state == TIMED;
  }

  final void weigh(Scale scale) {
    weigh(vars, scale);
    for (Call.Frame frame = caller; frame != null; frame = frame.caller) {
      weigh(frame.vars, scale);
    }
  }

  private static void weigh(@Nullable Term[] slots, Scale scale) {
    scale.add(64 + 4L * slots.length);
    for (Term value : slots) {
      scale.add(value);
    }
  }
}

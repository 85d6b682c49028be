package parley.scenes.machine;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** A compiled clause. Its arguments arrive in the first slots of its frame. */
public final class Clause {
  /** The seat of a clause that any agent of its role may enter. */
  public static final int ANYONE = -1;

  /** A pattern that one argument must match. A parameter that is a new variable needs none. */
  public record Guard(int position, Template pattern) {}

  private final int seat;
  private final int arity;
  private Guard[] guards = {};
  int frameSize;
  @Nullable Instruction entry;

  /** Makes a clause that calls can refer to before it has any code. */
  public Clause(int seat, int arity) {
    this.seat = seat;
    this.arity = arity;
  }

  public void define(List<Guard> parameters, int slots, Instruction code) {
    guards = parameters.toArray(new Guard[0]);
    frameSize = slots;
    entry = code;
  }

  /** Whether an agent enters this clause with the arguments in a frame. If so, binds them. */
  @SuppressWarnings("NullAway") // The caller has filled the slot of every argument.
  boolean admits(Agent agent, @Nullable Term[] frame) {
    if (seat != ANYONE && seat != agent.seat.index()) {
      return false;
    }
    for (Guard guard : guards) {
      if (!guard.pattern.bind(frame[guard.position], frame)) {
        Arrays.fill(frame, arity, frame.length, null);
        return false;
      }
    }
    return true;
  }
}

package parley.scenes.machine;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;

/** A compiled clause. Its arguments arrive in the first slots of its frame. */
public final class Clause {
  /** The seat of a clause that any agent of its role may enter. */
  public static final int ANYONE = -1;

  final int seat;
  final Span head;
  private final int arity;
  private @Nullable Placed firstGuard;
  private boolean guardsBind;
  int frameSize;
  @Nullable Instruction entry;

  /** Makes a clause that calls can refer to before it has any code. */
  public Clause(int seat, int arity, Span head) {
    this.head = head;
    this.seat = seat;
    this.arity = arity;
  }

  /** Takes a pattern for each argument: {@code _} where it only needs to be left in its slot. */
  public void define(List<Template> parameters, int slots, Instruction code) {
    firstGuard = Placed.chain(parameters, pattern -> !pattern.isWildcard());
    guardsBind = parameters.stream().flatMapToInt(Template::slots).anyMatch(slot -> slot >= arity);
    frameSize = slots;
    entry = code;
  }

  /** Whether an agent enters this clause with the arguments in a frame. If so, binds them. */
  @SuppressWarnings("NullAway") // The caller has filled the slot of every argument.
  boolean admits(Agent agent, @Nullable Term[] frame) {
    if (seat != ANYONE && seat != agent.seat.index()) {
      return false;
    }
    for (Placed guard = firstGuard; guard != null; guard = guard.next()) {
      if (!guard.term().bind(frame[guard.position()], frame)) {
        if (guardsBind) {
          Arrays.fill(frame, arity, frame.length, null);
        }
        return false;
      }
    }
    return true;
  }
}

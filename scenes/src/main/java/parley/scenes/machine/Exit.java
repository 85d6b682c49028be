package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** The end of a clause or of a branch of {@code par}, reached by success or by failure. */
public final class Exit extends Instruction {
  final boolean succeeded;

  public Exit(boolean succeeded, Span span) {
    super(span);
    this.succeeded = succeeded;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    Call.Frame frame = strand.caller;
    if (frame != null) {
      strand.caller = frame.caller;
      strand.vars = frame.vars;
      return succeeded ? frame.call.next : frame.call.onFail;
    }
    if (strand instanceof Branch branch) {
      branch.end(succeeded, turn);
    } else if (succeeded) {
      turn.stage.retire(strand.agent);
    } else {
      throw new Fault(turn.failure().explain(turn.stage.program));
    }
    return null;
  }
}

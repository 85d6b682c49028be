package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Term;

/** An instruction that failed, and the bindings under which it did. */
final class Failure {
  final Instruction instruction;
  final @Nullable Term[] vars;

  Failure(Instruction instruction, @Nullable Term[] vars) {
    this.instruction = instruction;
    this.vars = vars;
  }

  /** What to tell the user when nothing caught it. */
  Diagnostic explain(Program program) {
    return new Diagnostic(
            "failed", instruction.span, "fails, because " + instruction.whyFailed(vars, program))
        .hint(
            instruction instanceof Receive
                ? "a receive looks only once; waitfor (…) waits for the message"
                : "add `or …` to say what happens then");
  }
}

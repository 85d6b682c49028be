package parley.scenes.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.kernel.Term;

/** {@code $v = decision(args)}: the strand stands still until its mind answers. Rule 8. */
public final class Ask extends Instruction {
  /** The target of a decision whose value nobody wants. */
  public static final int NOWHERE = -1;

  final Decision decision;
  final Template args;
  final int target;

  public Ask(int target, Decision decision, List<Template> args, Span span) {
    super(span);
    this.target = target;
    this.decision = decision;
    this.args = Template.list(args, span);
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    List<Term> values = args.value(strand.vars).asList();
    turn.effects.ask(strand.ticket(), strand.agent.seat.index(), decision, values, span);
    strand.unasked = 0;
    strand.acted();
    strand.at = this;
    strand.state = Strand.ASKING;
    turn.stage.awaited++;
    return null;
  }

  void answered(Strand strand, Term value) {
    if (target != NOWHERE) {
      strand.vars[target] = value;
    }
    strand.at = next;
  }

  void declined(Strand strand, String reason) {
    strand.at = new Declined(this, reason);
  }

  /** Fails in the place of an {@link Ask}, and remembers why in case nothing catches it. */
  static final class Declined extends Instruction {
    final Ask ask;
    final String reason;

    Declined(Ask ask, String reason) {
      super(ask.span);
      this.onFail = ask.onFail;
      this.ask = ask;
      this.reason = reason;
    }

    @Override
    @Nullable Instruction execute(Strand strand, Turn turn) {
      return turn.fail(this, strand);
    }

    @Override
    String whyFailed(@Nullable Term[] vars, Program program) {
      return ask.decision.name()
          + " failed"
          + (reason.isEmpty() ? "" : ": " + Notation.printable(Notation.clip(reason, 300)));
    }
  }
}

package parley.scenes.machine;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.kernel.Term;

/** {@code agent(args)}: enters the first clause that matches, with fresh variables. Rule 6. */
public final class Call extends Instruction {
  /** How many calls that are not jumps may be open at once in one agent. */
  public static final int DEPTH = 100_000;

  /** What a call that returns has in place of a number of waits to drop. */
  public static final int RETURNS = -1;

  /** The clauses that a call can lead to, in the order of the file. Like calls share them. */
  public static final class Targets {
    private final @Nullable Choice first;
    private int frameSize;

    public Targets(List<Clause> clauses, int arity) {
      Choice chain = null;
      for (Clause clause : clauses.reversed()) {
        chain = new Choice(clause, chain);
      }
      this.first = chain;
      this.frameSize = arity;
    }

    List<Clause> clauses() {
      return Stream.iterate(first, Objects::nonNull, Choice::next).map(Choice::clause).toList();
    }

    List<Instruction> entries() {
      return clauses().stream().map(clause -> Objects.requireNonNull(clause.entry)).toList();
    }

    /** Makes room for the largest of the clauses, once they are all defined. */
    public void measure() {
      for (Choice choice = first; choice != null; choice = choice.next) {
        frameSize = Math.max(frameSize, choice.clause.frameSize);
      }
    }
  }

  private record Choice(Clause clause, @Nullable Choice next) {}

  /** A call that is waiting for its callee, with the variables that it will go on with. */
  static final class Frame {
    final Call call;
    final @Nullable Term[] vars;
    final @Nullable Frame caller;
    final int depth;

    Frame(Call call, Strand strand) {
      this.call = call;
      this.vars = strand.vars;
      this.caller = strand.caller;
      this.depth = strand.depth() + 1;
    }
  }

  final List<Template> args;
  private final @Nullable Placed firstArg;
  final Targets targets;
  private final int droppedWaits;

  /** Makes a jump that drops so many open waits, or a call that {@link #RETURNS}. */
  public Call(List<Template> args, Targets targets, int droppedWaits, Span span) {
    super(span);
    this.args = args;
    this.firstArg = Placed.chain(args, _ -> true);
    this.targets = targets;
    this.droppedWaits = droppedWaits;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    @Nullable Term[] frame = newFrame(targets.frameSize);
    for (Placed arg = firstArg; arg != null; arg = arg.next()) {
      frame[arg.position()] = arg.term().value(strand.vars);
    }
    for (Choice choice = targets.first; choice != null; choice = choice.next) {
      Clause clause = choice.clause;
      if (clause.admits(strand.agent, frame)) {
        if (droppedWaits == RETURNS) {
          push(strand, turn);
        } else if (droppedWaits > 0) {
          strand.leaveAttempts(droppedWaits);
        }
        strand.vars = frame;
        Instruction entry = turn.step(strand, clause.entry);
        // Most clauses start with a wait, and this saves a dispatch.
        return entry instanceof Attempt attempt ? attempt.execute(strand, turn) : entry;
      }
    }
    return turn.fail(this, strand);
  }

  boolean isJump() {
    return droppedWaits != RETURNS;
  }

  /** The JIT compiler makes an array of a constant size in a few instructions. */
  private static @Nullable Term[] newFrame(int size) {
    return size <= 3 ? new Term[3] : size <= 7 ? new Term[7] : new Term[size];
  }

  private void push(Strand strand, Turn turn) {
    var frame = new Frame(this, strand);
    if (frame.depth > DEPTH) {
      throw new LimitException(
          "calls nest deeper than the limit of "
              + Limits.show(DEPTH)
              + "; only a call in last position is a jump, which takes no room");
    }
    strand.caller = frame;
    turn.charge(4L * targets.frameSize);
  }

  @Override
  String whyFailed(@Nullable Term[] vars, Program program) {
    List<String> values = args.stream().map(arg -> arg.value(vars).brief()).toList();
    return "no clause matches agent(" + Notation.commas(values) + ")";
  }
}

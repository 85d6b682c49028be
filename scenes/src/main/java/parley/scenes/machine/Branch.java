package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** One side of a {@code par}, or one element of a parallel {@code for}. */
final class Branch extends Strand {
  /** A receive that found nothing, and what it was looking for. */
  record Miss(Selector selector, List<Term> key) {}

  final Join join;
  private final int baseDepth;
  private final int ticket;

  /**
   * All that its last attempt looked for, or null if that attempt did more than look. Repeating one
   * that only looked changes nothing until a letter matches, so the branch can sleep till then.
   */
  @Nullable List<Miss> misses;

  /** The letter that it was woken for. If it leaves that, the next waiter gets its chance. */
  @Nullable Letter offered;

  /** How many changes of the mailbox {@link #calm} takes into account. */
  long changesSeen;

  Branch(Instruction at, @Nullable Term[] vars, Join join, Branches table) {
    this(at, vars, join, table::add);
  }

  Branch(Instruction at, @Nullable Term[] vars, Join join, ToIntFunction<Branch> tickets) {
    super(join.parent.agent, at, vars);
    this.join = join;
    this.baseDepth = join.parent.depth();
    // Its whole life counts as one attempt, so that the join can tell whether it asked a mind.
    this.unasked = 1;
    this.changesSeen = waiters().changes;
    this.ticket = tickets.applyAsInt(this);
  }

  private Waiters waiters() {
    return Objects.requireNonNull(agent.waiters);
  }

  @Override
  int ticket() {
    return ticket;
  }

  @Override
  int depth() {
    return caller == null ? baseDepth : caller.depth;
  }

  @Override
  void beginAttempt() {
    super.beginAttempt();
    misses = new ArrayList<>(2);
  }

  @Override
  void missed(Receive receive) {
    if (misses != null) {
      Selector selector = Selector.of(receive, vars);
      misses.add(new Miss(selector, selector.key(vars)));
    }
  }

  @Override
  void acted() {
    misses = null;
  }

  /** Learns of what happened to the mailbox while other strands ran. */
  void catchUp() {
    if (changesSeen != waiters().changes) {
      changesSeen = waiters().changes;
      mailboxChanged();
    }
  }

  /** Called when it stops running. */
  void passOnOffer(Turn turn) {
    Letter letter = offered;
    offered = null;
    if (letter != null && !letter.isTaken() && agent.waiters != null) {
      agent.waiters.offer(letter, turn);
    }
  }

  void end(boolean succeeded, Turn turn) {
    state = FINISHED;
    turn.stage.annex().branches(turn.stage).remove(this);
    join.arrive(this, succeeded ? null : turn.failure(), turn);
  }
}

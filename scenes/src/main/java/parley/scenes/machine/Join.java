package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the branches of one fork meet. Their parent goes on from here, once all have ended. */
final class Join extends Instruction {
  final Strand parent;
  final List<Branch> branches;
  final Fork fork;
  private int running;
  @Nullable Failure failure;

  /** Makes a strand wait here for the branches that it is about to get. */
  Join(Fork fork, Strand parent, int width) {
    super(fork.span);
    this.fork = fork;
    this.parent = parent;
    this.branches = new ArrayList<>(width);
    this.running = width;
    parent.at = this;
    parent.state = Strand.FORKED;
    if (parent instanceof Agent agent) {
      agent.waiters = new Waiters();
    }
  }

  boolean hasFailed() {
    return failure != null;
  }

  void arrive(Branch branch, @Nullable Failure failed, Turn turn) {
    if (failure == null) {
      failure = failed;
    }
    if (branch.unasked == 0) {
      parent.unasked = 0;
    }
    if (--running == 0) {
      if (parent instanceof Agent agent) {
        agent.waiters = null;
      }
      turn.stage.enqueue(parent);
    }
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    if (failure != null) {
      turn.failAgain(failure);
      return fork.onFail;
    }
    fork.merge(branches, strand.vars);
    return fork.next;
  }
}

package parley.runtime;

import java.util.ArrayDeque;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import parley.runtime.cell.Alarm;
import parley.runtime.cell.SimulatedClock;

/** The parts of a conversation's cell that many never need, kept apart so that those stay small. */
final class Extras {
  final @Nullable RandomGenerator random;
  final @Nullable SimulatedClock simulated;

  /** In simulated time, how many questions real minds are thinking about. */
  int thinking;

  long childMessages;
  @Nullable Alarm timeBudget;

  private @Nullable Audit audit;
  private @Nullable ArrayDeque<ChildEpisode> movable;

  /** How many children may move before the root gets its turn. */
  private int beforeRoot;

  Extras(@Nullable RandomGenerator random, @Nullable SimulatedClock simulated) {
    this.random = random;
    this.simulated = simulated;
  }

  Audit audit() {
    if (audit == null) {
      audit = new Audit();
    }
    return audit;
  }

  void enqueue(ChildEpisode child) {
    if (movable == null) {
      movable = new ArrayDeque<>();
    }
    movable.add(child);
  }

  /** The child whose turn it is, or null if it is the root's or nobody's. */
  @Nullable ChildEpisode nextChild(boolean rootCanMove) {
    if (movable == null) {
      return null;
    } else if (rootCanMove && beforeRoot-- <= 0) {
      beforeRoot = movable.size();
      return null;
    }
    return movable.poll();
  }
}

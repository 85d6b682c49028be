package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The strands whose waits time out when nothing else can move, in the order of their first parking.
 * One that has woken stays listed until it is met, so that waking costs nothing.
 */
final class Idlers {
  private final ArrayDeque<Strand> queue = new ArrayDeque<>(2);
  private int sweepAt = 16;

  void add(Strand strand) {
    if (strand.idler) {
      return;
    }
    strand.idler = true;
    queue.add(strand);
    if (queue.size() >= sweepAt) {
      queue.removeIf(listed -> listed.state == Strand.FINISHED);
      sweepAt = 16 + 2 * queue.size();
    }
  }

  Stream<Strand> listed() {
    return queue.stream();
  }

  @Nullable Strand next() {
    while (!queue.isEmpty()) {
      Strand strand = queue.remove();
      strand.idler = false;
      if (strand.state == Strand.PARKED && strand.at instanceof Park park && park.idle) {
        return strand;
      }
    }
    return null;
  }
}

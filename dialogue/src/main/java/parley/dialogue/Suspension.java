package parley.dialogue;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/**
 * Something that is computed when it is first needed. What it needs in turn is computed on the same
 * stack up to a depth, and then on a fresh one: that of a virtual thread, for which the first
 * waits. So nothing runs at once, and nothing overflows.
 */
abstract class Suspension {
  /** How many computations may wait for each other. */
  static final int WAITING = 1_000_000;

  private static final int ON_STACK = 256;
  private static final ThreadLocal<int[]> DEPTH = ThreadLocal.withInitial(() -> new int[1]);

  /** It is being computed, so whatever needs it now is part of a knot. */
  boolean busy;

  /** Computes it, or throws and leaves it to be computed again. */
  abstract void compute();

  /** What the report of a knot calls it. */
  abstract @Nullable String name();

  final void force() {
    if (busy) {
      throw new KnotException(name());
    }
    int[] depth = DEPTH.get();
    busy = true;
    try {
      if (++depth[0] % ON_STACK == 0) {
        computeOnFreshStack(depth[0]);
      } else {
        compute();
      }
    } catch (KnotException knot) {
      throw knot.neededBy(name());
    } finally {
      busy = false;
      depth[0]--;
    }
  }

  private void computeOnFreshStack(int depth) {
    if (depth > WAITING) {
      throw new LimitException(
          "more delayed values wait for each other than the limit of " + Limits.show(WAITING));
    }
    var thrown = new CompletableFuture<Optional<Throwable>>();
    Thread.startVirtualThread(() -> {
      try {
        DEPTH.get()[0] = depth;
        compute();
        thrown.complete(Optional.empty());
      } catch (RuntimeException | Error e) {
        thrown.complete(Optional.of(e));
      }
    });
    switch (thrown.join().orElse(null)) {
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      case null, default -> {}
    }
  }
}

package parley.runtime;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Notation;

/** Finds the live dialogues of one runtime that wait for nothing but each other. */
final class Knots {
  /** A dialogue has been still for a while, and only some residents can move it. */
  static final class Wait {
    final ResidentCell cell;
    final List<ResidentCell> awaited;
    final String description;

    /** Tells, on the dialogue's thread, whether it is still in this very wait. */
    final Predicate<Wait> lasts;

    /** Why it can never end, once that is known. */
    volatile @Nullable String verdict;

    Wait(ResidentCell cell, List<ResidentCell> awaited, String description, Predicate<Wait> lasts) {
      this.cell = cell;
      this.awaited = awaited;
      this.description = description;
      this.lasts = lasts;
    }
  }

  private final Map<ResidentCell, Wait> waits = new HashMap<>();

  synchronized void remove(Wait wait) {
    waits.remove(wait.cell, wait);
  }

  /** Notes a wait. If it closes a knot, each dialogue in that gets a verdict, and a turn. */
  void add(Wait wait) {
    List<Wait> knot = closedBy(wait);
    // A message that one of them has sent may be on its way. Each is asked through its mailbox, so
    // it sees that first.
    var unsure = new AtomicInteger(knot.size());
    for (Wait each : knot) {
      each.cell.submit(() -> {
        if (each.lasts.test(each) && unsure.decrementAndGet() == 0) {
          condemn(knot);
        }
      });
    }
  }

  /**
   * All the waits that one depends on, if it is among them and none has a way out; or else none.
   */
  private synchronized List<Wait> closedBy(Wait start) {
    waits.put(start.cell, start);
    var reached = new LinkedHashSet<Wait>();
    var open = new ArrayDeque<>(start.awaited);
    while (open.poll() instanceof ResidentCell cell) {
      if (!(waits.get(cell) instanceof Wait wait)) {
        return List.of();
      } else if (reached.add(wait)) {
        open.addAll(wait.awaited);
      }
    }
    if (!reached.contains(start)) {
      return List.of();
    }
    reached.addFirst(start);
    return List.copyOf(reached);
  }

  private static void condemn(List<Wait> knot) {
    List<String> shown =
        knot.stream()
            .limit(Limits.REPORTED)
            .map(it -> "in " + it.cell.name() + ", " + it.description)
            .toList();
    String verdict =
        Notation.printable(
            "a knot can never give a value: "
                + String.join("; ", shown)
                + (shown.size() < knot.size()
                    ? "; and " + Limits.show(knot.size() - shown.size()) + " more"
                    : ""));
    // All have it before any ends, or the others would take that end for an input.
    knot.forEach(it -> it.verdict = verdict);
    knot.forEach(it -> it.cell.submit(() -> {}));
  }
}

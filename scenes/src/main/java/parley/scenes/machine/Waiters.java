package parley.scenes.machine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import parley.kernel.Term;

/**
 * The parked branches of one agent. A letter wakes one branch that wants it, not all of them, so
 * that a fan-out over n elements takes n steps and not n².
 */
final class Waiters {
  /** How often a message has arrived or been consumed. */
  long changes;

  /** Those that try again after any change, because trying shows. */
  final SequencedSet<Branch> restless = new LinkedHashSet<>();

  final Map<Selector, Map<List<Term>, SequencedSet<Branch>>> wanting = new LinkedHashMap<>();

  void add(Branch branch) {
    if (branch.misses == null) {
      restless.add(branch);
      return;
    }
    for (Branch.Miss miss : branch.misses) {
      wanting
          .computeIfAbsent(miss.selector(), _ -> new HashMap<>())
          .computeIfAbsent(miss.key(), _ -> LinkedHashSet.newLinkedHashSet(1))
          .add(branch);
    }
  }

  void remove(Branch branch) {
    if (branch.misses == null) {
      restless.remove(branch);
      return;
    }
    for (Branch.Miss miss : branch.misses) {
      if (wanting.get(miss.selector()) instanceof Map<List<Term>, SequencedSet<Branch>> byKey) {
        byKey.computeIfPresent(
            miss.key(), (_, queue) -> queue.remove(branch) && queue.isEmpty() ? null : queue);
      }
    }
    branch.misses = null;
  }

  /** The running strand has delivered a message to their agent, or consumed one. */
  void changed(Strand running, Agent agent, Turn turn) {
    changes++;
    if (running instanceof Branch branch && branch.agent == agent) {
      branch.catchUp();
    }
    while (!restless.isEmpty()) {
      turn.retry(restless.getFirst());
    }
  }

  void offer(Letter letter, Turn turn) {
    for (var entry : wanting.entrySet()) {
      List<Term> key = entry.getKey().keyOf(letter);
      if (key != null && entry.getValue().get(key) instanceof SequencedSet<Branch> queue) {
        Branch branch = queue.getFirst();
        branch.offered = letter;
        turn.retry(branch);
        return;
      }
    }
  }
}

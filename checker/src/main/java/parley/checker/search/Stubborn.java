package parley.checker.search;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import parley.kernel.steering.Outlook;

/**
 * Finds a stubborn set of agents: one whose present moves nobody outside can enable, disable or
 * notice, however long they run first. Every ending can then be reached by starting with those
 * moves.
 *
 * <p>A receive that fails is an observation, so a send affects a receiver who may look and act on
 * finding nothing. Only for one who would merely wait does its time not matter.
 */
final class Stubborn {
  private final Part[] parts;
  private final Moves[] moves;
  private final int[] members;
  private final BitSet set = new BitSet();
  private final BitSet best = new BitSet();

  /** Takes arrays that will hold each state in turn. */
  Stubborn(Part[] parts, Moves[] moves) {
    this.parts = parts;
    this.moves = moves;
    this.members = new int[parts.length];
  }

  /** The moves of one strand of an agent that are a stubborn set by themselves, or null. */
  @Nullable Moves loner(int seat) {
    for (Moves loner : moves[seat].loners) {
      int other = (loner.watchedTopics | loner.sentTopics) == 0 ? parts.length : 0;
      while (other < parts.length && !needs(loner, seat, other)) {
        other++;
      }
      if (other == parts.length) {
        return loner;
      }
    }
    return null;
  }

  /** The set with the fewest moves, or null if none has fewer than all the agents have. */
  @Nullable BitSet find(int[] twins) {
    int fewest = 0;
    for (Moves each : moves) {
      fewest += each.ordinary;
    }
    best.clear();
    for (int seed = 0; seed < parts.length; seed++) {
      if (moves[seed].ordinary > 0 && twins[seed] < 0) {
        int count = close(seed, fewest);
        if (count < fewest) {
          fewest = count;
          best.clear();
          best.or(set);
          if (set.cardinality() == 1) {
            break;
          }
        }
      }
    }
    return best.isEmpty() ? null : best;
  }

  /** Grows the set of one agent, and counts its moves; but gives up once they come to a limit. */
  private int close(int seed, int limit) {
    set.clear();
    set.set(seed);
    members[0] = seed;
    int count = moves[seed].ordinary;
    for (int size = 1, done = 0; done < size && count < limit; done++) {
      int member = members[done];
      if (moves[member].sweeping) {
        return limit;
      }
      for (int other = set.nextClearBit(0);
          other < parts.length;
          other = set.nextClearBit(other + 1)) {
        if (needs(moves[member], member, other)) {
          set.set(other);
          members[size++] = other;
          count += moves[other].ordinary;
        }
      }
    }
    return count;
  }

  private boolean needs(Moves now, int member, int other) {
    Outlook ahead = parts[other].outlook();
    boolean mayDisturb =
        now.restless || ((ahead.sends() & now.watchedTopics) != 0 && now.watchedSenders.get(other));
    return (mayDisturb && ahead.receivers().get(member))
        || (now.entangled & ahead.sends()) != 0
        || ((now.sentTopics & ahead.notices()) != 0 && now.receivers.get(other));
  }
}

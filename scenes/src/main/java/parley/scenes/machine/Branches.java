package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/** The live branches of a conversation, by ticket. Their tickets follow those of the agents. */
final class Branches {
  /** How many may be alive at once. */
  static final int LIMIT = 1_000_000;

  /** How many variables the branches of one fork may copy between them. */
  private static final long COPIED = 64_000_000;

  private final int firstTicket;
  private final List<@Nullable Branch> table = new ArrayList<>();
  private final ArrayDeque<Integer> free = new ArrayDeque<>();

  Branches(int firstTicket) {
    this.firstTicket = firstTicket;
  }

  /** Refuses a fork before it has taken any room. */
  void reserve(int count, int slots) {
    if (table.size() - free.size() + (long) count > LIMIT) {
      throw new LimitException(
          "more branches of `par` are open than the limit of " + Limits.show(LIMIT));
    } else if ((long) count * slots > COPIED) {
      throw new LimitException(
          "these branches would copy more variables than the limit of " + Limits.show(COPIED));
    }
  }

  int add(Branch branch) {
    if (free.isEmpty()) {
      table.add(branch);
      return firstTicket + table.size() - 1;
    }
    int index = free.pop();
    table.set(index, branch);
    return firstTicket + index;
  }

  /** Gives a branch the ticket that it had; or none, if that is -1. */
  int put(int ticket, Branch branch) {
    if (ticket >= 0) {
      table.addAll(Collections.nCopies(Math.max(0, ticket - firstTicket + 1 - table.size()), null));
      table.set(ticket - firstTicket, branch);
    }
    return ticket;
  }

  /** Lets the tickets between those that were put be used. */
  void freeTheRest() {
    IntStream.range(0, table.size()).filter(index -> table.get(index) == null).forEach(free::push);
  }

  void remove(Branch branch) {
    table.set(branch.ticket() - firstTicket, null);
    free.push(branch.ticket() - firstTicket);
  }

  Branch get(int ticket) {
    return Objects.requireNonNull(table.get(ticket - firstTicket));
  }

  Stream<Branch> live() {
    return table.stream().filter(Objects::nonNull);
  }
}

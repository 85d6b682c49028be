package parley.checker.search;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Sorts the agents of each group by what they hold and by who speaks of them. Agents that it cannot
 * tell apart keep their order, so two forms of one state may survive: that costs time, never truth.
 */
final class Symmetry {
  /**
   * What a part says of itself and of others, in hashes that no renaming changes.
   *
   * @param own of all that it holds
   * @param others the interchangeable seats that it mentions, as senders or in values
   * @param mentions for each of those, of where it does
   */
  @SuppressWarnings("ArrayRecordComponent") // Profiles are never compared.
  record Profile(long own, int[] others, long[] mentions) {}

  private final Space space;
  private final int[][] groups;
  private final long[] keys;

  /** By seat, what is settled of it: its new seat, or so far only its group. */
  private final long[] tags;

  private final int[] order;

  Symmetry(Space space) {
    this.space = space;
    this.groups =
        space.strategy.groups().stream()
            .map(group -> group.stream().mapToInt(seat -> seat).toArray())
            .toArray(int[][]::new);
    this.keys = new long[space.seats];
    this.tags = new long[space.seats];
    this.order = new int[space.seats];
  }

  /** Writes the new seat of each seat, and says whether any has moved. */
  boolean sort(int[] state, int[] seats) {
    for (int seat = 0; seat < space.seats; seat++) {
      seats[seat] = seat;
      tags[seat] = space.groupOf[seat] < 0 ? seat : -1 - space.groupOf[seat];
    }
    boolean moved = false;
    for (int group = 0; group < groups.length; group++) {
      int[] members = groups[group];
      describe(state, group);
      for (int i = 0; i < members.length; i++) {
        int at = i;
        for (; at > 0 && keys[order[at - 1]] > keys[members[i]]; at--) {
          order[at] = order[at - 1];
        }
        order[at] = members[i];
        moved |= at != i;
      }
      for (int i = 0; i < members.length; i++) {
        seats[order[i]] = members[i];
        tags[order[i]] = members[i];
      }
    }
    return moved;
  }

  /**
   * After a sort that moved nobody: calls back with each run of seats that it could not tell apart.
   */
  void forEachTie(Consumer<int[]> action) {
    for (int[] members : groups) {
      for (int from = 0, to = 1; from < members.length; from = to++) {
        while (to < members.length && keys[members[to]] == keys[members[from]]) {
          to++;
        }
        if (to - from > 1) {
          action.accept(Arrays.copyOfRange(members, from, to));
        }
      }
    }
  }

  private void describe(int[] state, int group) {
    for (int seat : groups[group]) {
      keys[seat] = 0;
    }
    for (int seat = 0; seat < space.seats; seat++) {
      Profile profile = profile(space.part(state, seat));
      boolean member = space.groupOf[seat] == group;
      keys[seat] += member ? profile.own : 0;
      for (int i = 0; i < profile.others.length; i++) {
        int other = profile.others[i];
        if (space.groupOf[other] == group) {
          keys[other] +=
              Piece.mix(
                  profile.mentions[i],
                  other == seat ? Long.MIN_VALUE : member ? profile.own : tags[seat]);
        } else if (member) {
          keys[seat] += Piece.mix(tags[other], profile.mentions[i]);
        }
      }
    }
    int[] guarded = space.piece(state[space.guardsAt]).seats;
    for (int seat : guarded) {
      keys[seat] += space.groupOf[seat] == group ? 1 : 0;
    }
  }

  private Profile profile(Part part) {
    Profile known = part.profile;
    if (known != null) {
      return known;
    }
    var mentions = new TreeMap<Integer, Long>();
    long own = Piece.mix(part.agent.shape, part.holder);
    mention(part.agent, own, mentions);
    int place = 0;
    for (int i = 0; i < part.letters.length; i++) {
      int sender = Part.sender(part.letters[i]);
      Piece content = space.piece(Part.content(part.letters[i]));
      place =
          !space.strategy.overtaking()
              ? i
              : i > 0 && Part.sender(part.letters[i - 1]) == sender ? place + 1 : 0;
      long letter =
          Piece.mix(
              Piece.mix(content.shape, place),
              space.groupOf[sender] < 0 ? sender : -1 - space.groupOf[sender]);
      own += letter;
      mention(content, letter, mentions);
      if (space.groupOf[sender] >= 0) {
        mentions.merge(sender, letter, Long::sum);
      }
    }
    known =
        new Profile(
            own,
            mentions.keySet().stream().mapToInt(seat -> seat).toArray(),
            mentions.values().stream().mapToLong(hash -> hash).toArray());
    space.charge(1 + known.others.length / 12);
    part.profile = known;
    return known;
  }

  private static void mention(Piece piece, long where, Map<Integer, Long> mentions) {
    for (int i = 0; i < piece.seats.length; i++) {
      mentions.merge(piece.seats[i], Piece.mix(where, i), Long::sum);
    }
  }
}

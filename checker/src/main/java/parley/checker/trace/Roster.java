package parley.checker.trace;

import java.util.Arrays;

/** A set of seats, of which any can be added, removed or picked in constant time. */
final class Roster {
  private final int[] members;

  /** By seat, one more than its index among the members; 0 if it is none. */
  private final int[] places;

  private int size;

  Roster(int seats) {
    members = new int[seats];
    places = new int[seats];
  }

  void add(int seat) {
    if (places[seat] == 0) {
      members[size++] = seat;
      places[seat] = size;
    }
  }

  /** Takes a seat that is a member. */
  void remove(int seat) {
    int last = members[--size];
    members[places[seat] - 1] = last;
    places[last] = places[seat];
    places[seat] = 0;
  }

  int size() {
    return size;
  }

  int get(int index) {
    return members[index];
  }

  int[] copy() {
    return Arrays.copyOf(members, size);
  }
}

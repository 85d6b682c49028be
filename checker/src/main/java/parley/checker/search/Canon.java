package parley.checker.search;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts states into the one form in which they are stored. Each thread has its own. */
final class Canon {
  private static final IntUnaryOperator SAME = IntUnaryOperator.identity();

  /** For the last state, the new seat of each seat. */
  final int[] seats;

  /** For the last state, the new number of each unknown that is left. */
  final Map<Integer, Integer> numbers = new HashMap<>();

  private final Space space;
  private final Renamer renamer;
  private final Knowledge knowledge;
  private final @Nullable Symmetry symmetry;
  private final int[] unmoved;
  private final int[] scratch;

  Canon(Space space, Renamer renamer, Knowledge knowledge) {
    this.space = space;
    this.renamer = renamer;
    this.knowledge = knowledge;
    this.symmetry = space.strategy.groups().isEmpty() ? null : new Symmetry(space);
    this.unmoved = IntStream.range(0, space.seats).toArray();
    this.seats = unmoved.clone();
    this.scratch = new int[space.width];
  }

  void apply(int[] state) {
    boolean open = space.hasUnknowns;
    if (open) {
      forget(state);
    }
    if (symmetry != null && symmetry.sort(state, seats)) {
      rename(state, seats, SAME);
    }
    if (open) {
      renumber(state);
    }
  }

  private void forget(int[] state) {
    var shared =
        new Knowledge.Shared(space.piece(state[space.guardsAt]), space.piece(state[space.factsAt]));
    if (shared.guards().unknowns.length + shared.facts().unknowns.length == 0) {
      return;
    }
    number(state);
    var held = new HashSet<Integer>();
    boolean lost = false;
    for (Piece piece : List.of(shared.guards(), shared.facts())) {
      for (int number : piece.unknowns) {
        if (numbers.containsKey(number)) {
          held.add(number);
        } else {
          lost = true;
        }
      }
    }
    if (lost) {
      Knowledge.Shared left = knowledge.forget(shared, held);
      state[space.guardsAt] = left.guards().id;
      state[space.factsAt] = left.facts().id;
    }
  }

  /** Numbers the unknowns of the agents in the order of their first mention. */
  private void number(int[] state) {
    numbers.clear();
    for (int seat = 0; seat < space.seats; seat++) {
      number(space.part(state, seat).unknowns, numbers);
    }
  }

  private static void number(int[] unknowns, Map<Integer, Integer> numbers) {
    for (int number : unknowns) {
      numbers.putIfAbsent(number, numbers.size());
    }
  }

  private void renumber(int[] state) {
    number(state);
    number(space.piece(state[space.guardsAt]).unknowns, numbers);
    for (var entry : numbers.entrySet()) {
      if (!entry.getKey().equals(entry.getValue())) {
        rename(state, unmoved, number -> Objects.requireNonNull(numbers.get(number)));
        return;
      }
    }
  }

  private void rename(int[] state, int[] newSeats, IntUnaryOperator newNumbers) {
    System.arraycopy(renamed(state, newSeats, newNumbers), 0, state, 0, space.width);
  }

  private int[] renamed(int[] state, int[] newSeats, IntUnaryOperator newNumbers) {
    for (int seat = 0; seat < space.seats; seat++) {
      scratch[newSeats[seat]] = renamer.rename(space.part(state, seat), newSeats, newNumbers).id;
    }
    for (int at = space.seats; at < space.width; at++) {
      scratch[at] = renamer.rename(space.piece(state[at]), newSeats, newNumbers).id;
    }
    return scratch;
  }

  /**
   * Finds <i>twins</i>: agents who can all move on to each other's seats and leave the state as it
   * is, so that one can stand for all. Writes for each seat that of its first twin, or -1 if it is
   * that.
   */
  void findTwins(int[] state, int[] twins) {
    Arrays.fill(twins, -1);
    if (symmetry == null || symmetry.sort(state, seats)) {
      return;
    }
    symmetry.forEachTie(tied -> {
      for (int i = 0; i < tied.length; i++) {
        seats[tied[i]] = tied[(i + 1) % tied.length];
      }
      boolean same = Arrays.equals(renamed(state, seats, SAME), state);
      for (int seat : tied) {
        seats[seat] = seat;
        twins[seat] = same && seat != tied[0] ? tied[0] : -1;
      }
    });
  }
}

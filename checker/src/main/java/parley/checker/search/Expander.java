package parley.checker.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Status;

/**
 * Finds the successors of a run of states, and looks them up, while the store stands still. Several
 * do that at once; then each in turn commits, so that the numbering never depends on their timing.
 */
final class Expander implements Mover.Sink {
  /** An ending, or a limit, that a run meets in a state or with one more move. */
  record Incident(int state, Ending ending) {}

  final List<Incident> incidents = new ArrayList<>();

  private final Space space;
  private final Store store;
  private final Mover mover;
  private final Stubborn stubborn;
  private final int width;
  private final int[] state;
  private final int[] twins;
  private final Part[] parts;
  private final Moves[] moves;
  private final BitSet passedOver = new BitSet();

  // The successors of the states in hand, and for each state where its own end.
  private int[] successors;
  private int[] hashes = new int[16];
  private int[] numbers = new int[16];
  private boolean[] doubts = new boolean[16];
  private int count;
  private int[] ends = {};

  private int current;

  /**
   * Whether a move of the present state has stopped, or has needed the guards to assume anything.
   */
  private boolean entangled;

  @SuppressWarnings("UnusedVariable") // It keeps the reads that warm the cache from being dropped.
  private long peeked;

  Expander(Space space, Store store, Mover mover) {
    this.space = space;
    this.store = store;
    this.mover = mover;
    this.width = space.width;
    this.state = new int[width];
    this.twins = new int[space.seats];
    this.parts = new Part[space.seats];
    this.moves = new Moves[space.seats];
    this.stubborn = new Stubborn(parts, moves);
    this.successors = new int[16 * width];
  }

  /** Expands the states from one number up to another, of a level that ends at a third. */
  void expand(int from, int to, int levelEnd) {

    count = 0;
    incidents.clear();
    ends = ends.length == to - from ? ends : new int[to - from];
    for (current = from; current < to; current++) {
      // Reasoning about unknowns can make a single state slow.
      if (space.hasUnknowns && space.task.interruption().get() instanceof Diagnostic reason) {
        incidents.add(new Incident(current, Ending.of(Status.ERROR, reason)));
      } else {
        store.read(current, state);
        expand(levelEnd);
      }
      ends[current - from] = count;
    }
    lookUp(0);
  }

  private void expand(int levelEnd) {
    for (int seat = 0; seat < parts.length; seat++) {
      parts[seat] = space.part(state, seat);
    }
    mover.canon.findTwins(state, twins);
    for (int seat = 0; seat < parts.length; seat++) {
      if (parts[seat].holder != Part.FREE) {
        moves[seat] = moves(seat);
        move(seat, moves[seat], false);
        return;
      }
    }
    for (int seat = 0; seat < parts.length; seat++) {
      moves[seat] = moves(seat);
    }
    if (!(space.strategy.partialOrder() && reduce(levelEnd)) && !moveAll(false) && !moveAll(true)) {
      incidents.add(new Incident(current, mover.standstill(state)));
    }
  }

  /**
   * Makes only some of the moves, if that loses nothing. One must lead to the next level, or a loop
   * of some agents could put off the others for ever.
   */
  private boolean reduce(int levelEnd) {
    int before = count;
    int incidentsBefore = incidents.size();
    entangled = false;
    moveStubbornly();
    lookUp(before);
    for (int i = before; i < count && !entangled; i++) {
      if (numbers[i] < 0 || numbers[i] >= levelEnd) {
        return true;
      }
    }
    count = before;
    incidents.subList(incidentsBefore, incidents.size()).clear();
    return false;
  }

  private void moveStubbornly() {
    for (int seat = 0; seat < parts.length; seat++) {
      if (twins[seat] < 0 && stubborn.loner(seat) instanceof Moves loner) {
        move(seat, loner, false);
        return;
      }
    }
    if (stubborn.find(twins) instanceof BitSet set) {
      for (int seat = set.nextSetBit(0); seat >= 0; seat = set.nextSetBit(seat + 1)) {
        if (twins[seat] < 0 || !set.get(twins[seat])) {
          move(seat, moves[seat], false);
        }
      }
    }
  }

  private boolean moveAll(boolean lastResorts) {
    boolean moved = false;
    for (int seat = 0; seat < parts.length; seat++) {
      moved |= twins[seat] < 0 && move(seat, moves[seat], lastResorts);
    }
    return moved;
  }

  /** Makes some moves of an agent, and says whether anything can move. */
  private boolean move(int seat, Moves some, boolean lastResorts) {
    boolean moved = false;
    for (Move move : some.all) {
      if (move.lastResort == lastResorts) {
        moved |=
            (move.needsTimer && !space.strategy.timers()) || mover.make(seat, move, state, this);
      }
    }
    return moved;
  }

  private Moves moves(int seat) {
    Part part = parts[seat];
    if (space.strategy.groups().isEmpty() || part.letters.length < 2) {
      return space.moves(part, Space.NOBODY);
    }
    passedOver.clear();
    int ownKind = twins[seat] < 0 ? seat : twins[seat];
    for (long letter : part.letters) {
      int sender = Part.sender(letter);
      passedOver.set(sender, twins[sender] >= 0 && twins[sender] != ownKind);
    }
    return space.moves(part, passedOver);
  }

  @Override
  public void reached(int[] next, Move move, @Nullable Piece ruled) {
    if (count == hashes.length) {
      successors = Arrays.copyOf(successors, 2 * count * width);
      hashes = Arrays.copyOf(hashes, 2 * count);
      numbers = Arrays.copyOf(numbers, 2 * count);
      doubts = Arrays.copyOf(doubts, 2 * count);
    }
    System.arraycopy(next, 0, successors, count * width, width);
    hashes[count] = Store.hash(next);
    doubts[count++] = mover.doubtful;
    entangled |= ruled != null;
  }

  @Override
  public void stopped(Ending ending, Move move, @Nullable Piece ruled) {
    incidents.add(new Incident(current, ending));
    entangled = true;
  }

  private void lookUp(int from) {
    long sum = 0;
    for (int i = from; i < count; i++) {
      sum += store.peek(hashes[i]);
    }
    peeked = sum;
    for (int i = from; i < count; i++) {
      numbers[i] = store.find(successors, i * width, hashes[i]);
    }
  }

  /** Adds what it has found to the store and the graph. */
  void commit(Graph graph) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += numbers[i] < 0 ? store.peek(hashes[i]) : 0;
    }
    peeked = sum;
    int i = 0;
    for (int end : ends) {
      for (; i < end; i++) {
        graph.addEdge(
            numbers[i] >= 0 ? numbers[i] : store.add(successors, i * width, hashes[i]), doubts[i]);
      }
      graph.endState();
    }
    incidents.forEach(incident -> graph.stops.set(incident.state));
  }
}

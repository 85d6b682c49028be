package parley.checker.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The moves between the states, by their numbers. States are expanded in the order of those. */
final class Graph {
  /** The parent of a first state. */
  static final int NONE = -1;

  /** The states in which a run ends, or is not followed further. */
  final BitSet stops = new BitSet();

  private final Ints parents = new Ints();
  private final Ints starts = new Ints();

  /** The target of each edge, or its complement if the move is doubtful. */
  private final Ints edges = new Ints();

  private boolean leadsBack;
  private boolean doubts;

  Graph() {
    starts.add(0);
  }

  /** Notes how a state was reached, if that is for the first time. */
  void found(int state, int parent) {
    if (state == parents.size()) {
      parents.add(parent);
    }
  }

  /** Adds an edge from the state that is being expanded. */
  void addEdge(int target, boolean doubtful) {
    found(target, expanded());
    edges.add(doubtful ? ~target : target);
    leadsBack |= target <= expanded();
    doubts |= doubtful;
  }

  void endState() {
    starts.add(edges.size());
  }

  int expanded() {
    return starts.size() - 1;
  }

  /** Whether any edge goes to a state that was found no later; every cycle has one. */
  boolean leadsBack() {
    return leadsBack;
  }

  boolean hasDoubts() {
    return doubts;
  }

  /** The index of a state's first edge. Its last is just before the first of the next state. */
  int firstEdge(int state) {
    return starts.get(Math.min(state, expanded()));
  }

  int target(int edge) {
    int entry = edges.get(edge);
    return entry ^ (entry >> 31);
  }

  boolean isDoubtful(int edge) {
    return edges.get(edge) < 0;
  }

  /** A shortest way from a first state to this one. */
  List<Integer> pathTo(int state) {
    var path = new ArrayList<Integer>();
    for (int at = state; at != NONE; at = parents.get(at)) {
      path.add(at);
    }
    return path.reversed();
  }

  /** What it takes, with the room that a search for cycles needs. */
  long bytes() {
    return 4L * edges.size() + 28L * parents.size();
  }

  boolean isNearlyFull() {
    return edges.size() > Integer.MAX_VALUE / 4 * 3 || parents.size() > 1 << 28;
  }
}

package parley.checker.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/** Finds the loops of a graph, and the <i>traps</i>: loops that no run can leave or stop in. */
final class Cycles {
  /** How many times it sweeps for states that lead to no cycle. Each sweep is cheap. */
  private static final int SWEEPS = 4;

  /** For each trap, and for each other loop, the state in it that was found first. */
  final TreeSet<Integer> traps = new TreeSet<>();

  final TreeSet<Integer> loops = new TreeSet<>();

  private final Graph graph;
  private final int size;

  /** The states that are known to lead to no cycle. */
  private final BitSet finite = new BitSet();

  Cycles(Graph graph) {
    this.graph = graph;
    this.size = graph.expanded();
    if (graph.leadsBack()) {
      for (int sweep = 0; sweep < SWEEPS && sweep(finite, false); sweep++) {}
      if (finite.nextClearBit(0) < size) {
        new Tarjan().run();
      }
    }
  }

  /** Adds the states all of whose edges lead into a set, or any sure one. Says whether it grew. */
  private boolean sweep(BitSet set, boolean anySure) {
    boolean grew = false;
    for (int state = set.previousClearBit(size - 1);
        state >= 0;
        state = set.previousClearBit(state - 1)) {
      boolean all = true;
      boolean any = false;
      for (int edge = graph.firstEdge(state), end = graph.firstEdge(state + 1);
          edge < end && (all || anySure);
          edge++) {
        boolean inside = graph.target(edge) >= size || set.get(graph.target(edge));
        all &= inside;
        any |= anySure && inside && !graph.isDoubtful(edge);
      }
      if (all || any) {
        set.set(state);
        grew = true;
      }
    }
    return grew;
  }

  /** Whether from every state a run can stop, even if no doubtful move can really be made. */
  boolean canSurelyStop(BooleanSupplier mayGoOn) {
    if (!graph.hasDoubts() || loops.isEmpty()) {
      return true;
    }
    var sure = (BitSet) finite.clone();
    sure.or(graph.stops);
    while (mayGoOn.getAsBoolean() && sweep(sure, true)) {}
    return sure.nextClearBit(0) >= size;
  }

  /** A shortest way from a state on a cycle back to itself, without its start. */
  List<Integer> round(int state) {
    var from = new HashMap<Integer, Integer>();
    for (var pending = new ArrayDeque<>(List.of(state)); !from.containsKey(state); ) {
      int at = pending.remove();
      for (int edge = graph.firstEdge(at); edge < graph.firstEdge(at + 1); edge++) {
        if (!finite.get(graph.target(edge)) && from.putIfAbsent(graph.target(edge), at) == null) {
          pending.add(graph.target(edge));
        }
      }
    }
    var way = new ArrayList<>(List.of(state));
    for (int at = Objects.requireNonNull(from.get(state));
        at != state;
        at = Objects.requireNonNull(from.get(at))) {
      way.add(at);
    }
    return way.reversed();
  }

  /** Strongly connected components, with explicit stacks. */
  private final class Tarjan {
    private static final int DONE = Integer.MAX_VALUE;

    /**
     * By state: 0 until it is met, then the lowest place on the stack that it reaches, then done.
     */
    private final int[] low = new int[size];

    private final int[] stack = new int[size + 1];
    private final int[] path = new int[size];
    private final int[] nextEdge = new int[size];
    private int top;
    private int depth;

    void run() {
      for (int root = finite.nextClearBit(0); root < size; root = finite.nextClearBit(root + 1)) {
        if (low[root] == 0) {
          enter(root);
        }
        while (depth > 0) {
          advance(path[depth - 1]);
        }
      }
    }

    private void enter(int state) {
      stack[++top] = state;
      low[state] = top;
      nextEdge[depth] = graph.firstEdge(state);
      path[depth++] = state;
    }

    private void advance(int state) {
      int edge = nextEdge[depth - 1];
      if (edge == graph.firstEdge(state + 1)) {
        depth--;
        if (stack[low[state]] == state) {
          close(low[state]);
        }
        return;
      }
      int target = graph.target(edge);
      boolean outside = target >= size || finite.get(target);
      if (!outside && low[target] == 0) {
        enter(target);
        return;
      }
      low[state] = outside ? low[state] : Math.min(low[state], low[target]);
      nextEdge[depth - 1]++;
    }

    private void close(int bottom) {
      boolean cyclic = false;
      boolean leaky = false;
      int first = DONE;
      for (int i = bottom; i <= top; i++) {
        int state = stack[i];
        first = Math.min(first, state);
        leaky |= graph.stops.get(state);
        for (int edge = graph.firstEdge(state); edge < graph.firstEdge(state + 1); edge++) {
          int target = graph.target(edge);
          boolean inside = target < size && !finite.get(target) && low[target] != DONE;
          cyclic |= inside;
          leaky |= !inside;
        }
      }
      for (; top >= bottom; top--) {
        low[stack[top]] = DONE;
      }
      if (cyclic) {
        (leaky ? loops : traps).add(first);
      }
    }
  }
}

package parley.scenes;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/** Tarjan's strongly connected components, with its own stack so that no graph is too deep. */
final class Cycles {
  private Cycles() {}

  /** Gives two nodes the same number exactly when each can be reached from the other. */
  static int[] components(List<List<Integer>> edges) {
    var component = new int[edges.size()];
    var order = new int[edges.size()];
    var lowest = new int[edges.size()];
    var followed = new int[edges.size()];
    Arrays.fill(component, -1);
    var path = new ArrayDeque<Integer>();
    var open = new ArrayDeque<Integer>();
    int visited = 0;
    for (int root = 0; root < edges.size(); root++) {
      if (order[root] == 0) {
        path.push(root);
      }
      while (!path.isEmpty()) {
        int node = path.element();
        if (order[node] == 0) {
          order[node] = ++visited;
          lowest[node] = visited;
          open.push(node);
        }
        if (followed[node] < edges.get(node).size()) {
          int next = edges.get(node).get(followed[node]);
          if (order[next] == 0) {
            path.push(next);
            continue;
          } else if (component[next] < 0) {
            lowest[node] = Math.min(lowest[node], lowest[next]);
          }
          followed[node]++;
          continue;
        }
        path.pop();
        while (lowest[node] == order[node] && component[node] < 0) {
          component[open.pop()] = node;
        }
      }
    }
    return component;
  }
}

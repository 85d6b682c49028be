package parley.kernel;

import java.util.List;

/**
 * What some agents of a protocol can do, as states and the steps between them.
 *
 * @param role their role
 * @param title the role, or the agents if others of the role behave otherwise
 * @param nodes the states; they begin in the first
 * @param edges the steps
 */
public record Outline(RoleName role, String title, List<Node> nodes, List<Edge> edges) {
  /** What sort of state a node is. */
  public enum Shape {
    /** Where the agents begin. */
    START,
    /** The start of a loop or of a part with a name. */
    CLAUSE,
    /** Where they wait. */
    WAIT,
    /** Where a mind or a test picks the way. */
    CHOICE,
    /** Where branches part or meet. */
    FORK,
    /** Where they have finished. */
    END,
    /** Where they have failed. */
    FAILURE,
    /** A state of a machine in which something is owed. Its label has a line for each fact. */
    STATE,
    /** One in which nothing is. */
    FINAL
  }

  /** A state, whose label may be empty. */
  public record Node(Shape shape, String label) {}

  /** A step between the nodes at two indexes, with a line for each thing that happens in it. */
  public record Edge(int from, int to, List<String> label) {}
}

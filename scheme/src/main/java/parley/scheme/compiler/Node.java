package parley.scheme.compiler;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Constant;

/** An expression with its macros expanded and its names resolved. */
sealed interface Node {
  Node UNSPECIFIED = new Quoted(Constant.UNSPECIFIED);

  record Quoted(Object value) implements Node {}

  /** The value of a {@link Local} or a cell. */
  record Get(Object variable, @Nullable Span place) implements Node {}

  /** The cell of a local that has one. */
  record CellOf(Local variable) implements Node {}

  record Put(Object variable, Node value, boolean defines, @Nullable Span place) implements Node {}

  record Lambda(String name, List<Local> parameters, boolean hasRest, Node body, Object source)
      implements Node {}

  record Call(Node operator, List<Node> operands, @Nullable Span place) implements Node {}

  /**
   * Steps in order, of which the last gives the value. If it is recursive, each may name the
   * variables of all.
   */
  record Block(List<Step> steps, boolean recursive) implements Node {}

  /** A step, whose value a variable may take. */
  record Step(@Nullable Local variable, Node value) {}

  record Choice(List<Clause> clauses, Node otherwise) implements Node {}

  /**
   * It is taken if the truth of its test is as wanted. A variable may hold the value of that test.
   */
  record Clause(Node test, boolean wanted, @Nullable Local variable, Node then) {
    Clause(Node test, Node then) {
      this(test, true, null, then);
    }
  }

  static Node sequence(List<Node> nodes) {
    return nodes.isEmpty()
        ? UNSPECIFIED
        : nodes.size() == 1
            ? nodes.getFirst()
            : new Block(nodes.stream().map(it -> new Step(null, it)).toList(), false);
  }
}

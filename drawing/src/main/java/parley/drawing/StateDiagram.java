package parley.drawing;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Outline;

/**
 * A picture of what each role of a protocol can do.
 *
 * @param title the name of the protocol
 * @param outlines a diagram for each role
 */
public record StateDiagram(String title, List<Outline> outlines) {
  /** The most steps in one picture. */
  public static final int EDGES = 2_000;

  /**
   * Makes a picture.
   *
   * @throws LimitException if it would be too large
   */
  public StateDiagram {
    if (outlines.stream().mapToInt(outline -> outline.edges().size()).sum() > EDGES) {
      throw new LimitException(
          "the diagram has more steps than the limit of "
              + Limits.show(EDGES)
              + (outlines.size() > 1 ? "; draw one role at a time" : ""));
    }
  }

  /** The picture, as text. */
  public String draw(Format format) {
    return switch (format) {
      case SVG -> DiagramLayout.draw(this, new SvgCanvas());
      case MERMAID -> Mermaid.diagram(outlines);
      case DOT -> dot();
    };
  }

  /** What is written in a node. */
  static List<String> caption(Outline.Node node) {
    return Stream.concat(
            node.label().lines(), Stream.of(node.shape() == Outline.Shape.WAIT ? "wait" : ""))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private String dot() {
    var out = new StringJoiner("\n  ", "digraph " + Dot.quoted(List.of(title)) + " {\n  ", "\n}\n");
    Stream.of("graph", "node", "edge").forEach(kind -> out.add(kind + " [" + Dot.FONT + "];"));
    for (int role = 0; role < outlines.size(); role++) {
      Outline outline = outlines.get(role);
      String prefix = "  r" + role + "n";
      out.add("subgraph cluster" + role + " {")
          .add("  label=" + Dot.quoted(List.of(outline.title())) + ";");
      for (int i = 0; i < outline.nodes().size(); i++) {
        Outline.Node node = outline.nodes().get(i);
        out.add(
            prefix
                + i
                + " [label="
                + Dot.quoted(caption(node))
                + ", "
                + switch (node.shape()) {
                  case START -> "shape=point, width=0.2";
                  case END -> "shape=point, width=0.15, peripheries=2";
                  case WAIT -> "shape=box, style=rounded";
                  case CHOICE -> "shape=circle, width=0.15";
                  case FORK -> "shape=box, style=filled, fillcolor=black, height=0.06";
                  case CLAUSE -> "shape=box";
                  case STATE -> "shape=box, style=rounded";
                  case FINAL ->
                      "shape=box, style=\"rounded,filled\", " + Dot.colours(Canvas.Style.STRONG);
                  case FAILURE -> "shape=box, style=filled, " + Dot.colours(Canvas.Style.FAULT);
                }
                + "];");
      }
      outline
          .edges()
          .forEach(edge ->
              out.add(
                  prefix
                      + edge.from()
                      + " ->"
                      + prefix.substring(1)
                      + edge.to()
                      + " [label="
                      + Dot.quoted(Label.of(edge.label(), DiagramLayout.COLUMNS).lines())
                      + "];"));
      out.add("}");
    }
    return out.toString();
  }
}

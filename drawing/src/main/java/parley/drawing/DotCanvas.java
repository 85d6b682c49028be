package parley.drawing;

import java.util.List;
import java.util.Locale;

/** Writes a graph whose nodes are all pinned, since Graphviz has no layout for a sequence chart. */
final class DotCanvas implements Canvas {
  private static final double POINTS_PER_INCH = 72;

  private final StringBuilder body = new StringBuilder();
  private int nodes;

  @Override
  public void box(Box box, double radius, Label label, Style style) {
    node(
        box.centre(),
        String.format(
            Locale.ROOT,
            "shape=box, width=%.2f, height=%.2f, label=%s, %s",
            box.width() / POINTS_PER_INCH,
            box.height() / POINTS_PER_INCH,
            Dot.quoted(label.lines()),
            Dot.colours(style)));
  }

  @Override
  public void line(List<Point> points, boolean arrow, Style style) {
    points.forEach(point -> node(point, "shape=point, width=0"));
    for (int left = points.size(); left > 1; left--) {
      String head = arrow && left == 2 ? "normal" : "none";
      String colour = style == Style.PLAIN ? "" : ", " + Dot.colours(style);
      body.append(
          "  n"
              + (nodes - left)
              + " -> n"
              + (nodes - left + 1)
              + " [arrowhead="
              + head
              + colour
              + "];\n");
    }
  }

  private void node(Point at, String attributes) {
    body.append(
        String.format(
            Locale.ROOT,
            "  n%d [pos=\"%.1f,%.1f!\", %s];\n",
            nodes++,
            at.x(),
            -at.y(),
            attributes));
  }

  @Override
  public String finish(String title, double width, double height) {
    return "digraph "
        + Dot.quoted(List.of(title))
        + " {\n  layout=neato; inputscale=72; outputorder=edgesfirst; pad=0.2;\n  node [fixedsize=shape, style=filled, "
        + Dot.FONT
        + "];\n"
        + body
        + "}\n";
  }
}

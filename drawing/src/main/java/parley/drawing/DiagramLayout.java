package parley.drawing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import parley.kernel.Outline;

/** Places the diagram of one role with ELK's layered algorithm, and those of several in rows. */
final class DiagramLayout {
  static final int COLUMNS = 34;

  private static final double MARGIN = 20;
  private static final double PAD = 8;
  private static final double ROW_WIDTH = 1800;

  private final Outline outline;
  private final Label heading;
  private final ElkNode graph = ElkGraphUtil.createGraph();
  private final List<ElkNode> nodes = new ArrayList<>();
  private final List<ElkEdge> edges = new ArrayList<>();

  private DiagramLayout(Outline outline) {
    this.outline = outline;
    this.heading = Label.of(outline.title(), COLUMNS);
    graph.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
    graph.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
    graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 16.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
    outline.nodes().forEach(this::add);
    outline.edges().forEach(this::add);
    new RecursiveGraphLayoutEngine().layout(graph, new BasicProgressMonitor());
  }

  static String draw(StateDiagram diagram, Canvas canvas) {
    double x = MARGIN;
    double y = MARGIN;
    double right = 0;
    double bottom = 0;
    for (Outline outline : diagram.outlines()) {
      var layout = new DiagramLayout(outline);
      if (x > MARGIN && x + layout.width() > ROW_WIDTH) {
        x = MARGIN;
        y = bottom;
      }
      bottom = Math.max(bottom, layout.drawAt(x, y, canvas) + MARGIN);
      x += layout.width() + MARGIN;
      right = Math.max(right, x);
    }
    return canvas.finish(diagram.title(), right, bottom);
  }

  private static Label label(Outline.Node node) {
    return Label.of(StateDiagram.caption(node), COLUMNS);
  }

  private static Label label(Outline.Edge edge) {
    return Label.of(edge.label(), COLUMNS);
  }

  private void add(Outline.Node node) {
    ElkNode placed = ElkGraphUtil.createNode(graph);
    int number = nodes.size();
    // Edges meet a node side by side, and their heads need room.
    long most =
        Math.max(
            outline.edges().stream().filter(it -> it.to() == number).count(),
            outline.edges().stream().filter(it -> it.from() == number).count());
    double room = 14.0 * (most + 1);
    switch (node.shape()) {
      case START -> placed.setDimensions(16, 16);
      case END, CHOICE -> placed.setDimensions(most == 1 ? 20 : room, 20);
      case FORK -> placed.setDimensions(Math.max(60, room), 6);
      case CLAUSE, WAIT, FAILURE, STATE, FINAL ->
          placed.setDimensions(
              Math.max(room, label(node).width() + 3 * PAD), label(node).height() + 2 * PAD);
    }
    nodes.add(placed);
  }

  private void add(Outline.Edge edge) {
    ElkEdge placed = ElkGraphUtil.createSimpleEdge(nodes.get(edge.from()), nodes.get(edge.to()));
    if (!edge.label().isEmpty()) {
      ElkLabel label = ElkGraphUtil.createLabel("label", placed);
      label.setDimensions(label(edge).width() + PAD, label(edge).height() + PAD / 2);
      label.setProperty(CoreOptions.EDGE_LABELS_INLINE, edge.from() != edge.to());
    }
    edges.add(placed);
  }

  private double width() {
    return Math.max(graph.getWidth(), heading.width() + 2 * PAD);
  }

  /** Returns how far down it reaches. */
  private double drawAt(double x, double top, Canvas canvas) {
    canvas.box(
        new Canvas.Box(x, top, width(), heading.height() + PAD), 5, heading, Canvas.Style.SOFT);
    double y = top + heading.height() + PAD;
    Function<ElkShape, Canvas.Box> box =
        it -> new Canvas.Box(x + it.getX(), y + it.getY(), it.getWidth(), it.getHeight());
    for (ElkEdge edge : edges) {
      ElkEdgeSection way = edge.getSections().getFirst();
      var points =
          new ArrayList<>(List.of(new Canvas.Point(x + way.getStartX(), y + way.getStartY())));
      way.getBendPoints()
          .forEach(bend -> points.add(new Canvas.Point(x + bend.getX(), y + bend.getY())));
      points.add(new Canvas.Point(x + way.getEndX(), y + way.getEndY()));
      canvas.line(points, true, Canvas.Style.PLAIN);
    }
    for (int i = 0; i < edges.size(); i++) {
      for (ElkLabel label : edges.get(i).getLabels()) {
        canvas.box(box.apply(label), 0, label(outline.edges().get(i)), Canvas.Style.BARE);
      }
    }
    for (int i = 0; i < nodes.size(); i++) {
      drawNode(outline.nodes().get(i), box.apply(nodes.get(i)), canvas);
    }
    return y + graph.getHeight();
  }

  private static void drawNode(Outline.Node node, Canvas.Box box, Canvas canvas) {
    switch (node.shape()) {
      case START, FORK -> canvas.box(box, box.height() / 2, label(node), Canvas.Style.SOLID);
      case CHOICE, STATE -> canvas.box(box, 10, label(node), Canvas.Style.PLAIN);
      case CLAUSE -> canvas.box(box, 2, label(node), Canvas.Style.PLAIN);
      case WAIT, FINAL -> canvas.box(box, 10, label(node), Canvas.Style.STRONG);
      case FAILURE -> canvas.box(box, 2, label(node), Canvas.Style.FAULT);
      case END -> {
        canvas.box(box, 10, label(node), Canvas.Style.PLAIN);
        canvas.box(
            new Canvas.Box(box.x() + 4, box.y() + 4, box.width() - 8, box.height() - 8),
            6,
            label(node),
            Canvas.Style.SOLID);
      }
    }
  }
}

package parley.drawing;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/**
 * Writes SVG. It paints its own background, so it can be read on any page, and follows a dark one.
 */
final class SvgCanvas implements Canvas {
  private static final String STYLE =
      """
      .parley{font:%dpx "DejaVu Sans Mono",Menlo,Consolas,monospace;text-anchor:middle;stroke-width:1.2}
      """
              .formatted(Label.FONT_SIZE)
          + colours("#ffffff", "#1f2328", "#dbe9ff", "#f6f3e6", "#8c959f", "#c0182b", "#ffe9e9")
          + "@media (prefers-color-scheme:dark){\n"
          + colours("#14181f", "#e6edf3", "#1f3a63", "#322f22", "#7d8590", "#ff8a80", "#4a1c1c")
          + "}\n";

  private final StringBuilder body = new StringBuilder();

  private static String colours(
      String page,
      String ink,
      String strong,
      String soft,
      String faint,
      String alarm,
      String alarmed) {
    return """
    .parley text,.parley .head{fill:%2$s}
    .parley rect.page,.parley rect.bare{fill:%1$s}
    .parley rect.strong{fill:%3$s;stroke:%2$s}
    .parley rect.plain{fill:%1$s;stroke:%2$s}
    .parley rect.soft{fill:%4$s;stroke:%5$s}
    .parley rect.solid{fill:%2$s}
    .parley rect.fault{fill:%7$s;stroke:%6$s;stroke-width:2}
    .parley polyline{fill:none;stroke:%2$s}
    .parley polyline.faint,.parley polyline.soft{stroke:%5$s}
    .parley polyline.fault{stroke:%6$s;stroke-dasharray:6 3}
    .parley polyline.soft{stroke-dasharray:3 3}
    .parley .head.fault{fill:%6$s}
    """
        .formatted(page, ink, strong, soft, faint, alarm, alarmed);
  }

  @Override
  public void box(Box box, double radius, Label label, Style style) {
    body.append(
        String.format(
            Locale.ROOT,
            "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.1f\"/>\n",
            name(style),
            box.x(),
            box.y(),
            box.width(),
            box.height(),
            radius));
    double baseline = box.centre().y() - label.height() / 2 + Label.FONT_SIZE;
    for (String line : label.lines()) {
      body.append(
          String.format(
              Locale.ROOT,
              "<text x=\"%.1f\" y=\"%.1f\">%s</text>\n",
              box.centre().x(),
              baseline,
              escaped(line)));
      baseline += Label.LINE_HEIGHT;
    }
  }

  @Override
  public void line(List<Point> points, boolean arrow, Style style) {
    body.append("<polyline class=\"" + name(style) + "\" points=\"" + written(points) + "\"/>\n");
    if (arrow) {
      Point tip = points.getLast();
      Point before = points.get(points.size() - 2);
      double angle = Math.atan2(before.y() - tip.y(), before.x() - tip.x());
      DoubleFunction<Point> barb =
          turn ->
              new Point(tip.x() + 9 * Math.cos(angle + turn), tip.y() + 9 * Math.sin(angle + turn));
      body.append(
          "<polygon class=\"head "
              + name(style)
              + "\" points=\""
              + written(List.of(tip, barb.apply(0.4), barb.apply(-0.4)))
              + "\"/>\n");
    }
  }

  private static String written(List<Point> points) {
    return points.stream()
        .map(it -> String.format(Locale.ROOT, "%.1f,%.1f", it.x(), it.y()))
        .collect(Collectors.joining(" "));
  }

  private static String name(Style style) {
    return style.name().toLowerCase(Locale.ROOT);
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  @Override
  public String finish(String title, double width, double height) {
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" class="parley" role="img" width="%1$.0f" height="%2$.0f" viewBox="0 0 %1$.0f %2$.0f">
        <title>%3$s</title>
        <style>
        %4$s</style>
        <rect class="page" width="%1$.0f" height="%2$.0f" rx="8"/>
        %5$s</svg>
        """,
        width,
        height,
        escaped(Label.showable(title)),
        STYLE,
        body);
  }
}

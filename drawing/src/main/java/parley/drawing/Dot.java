package parley.drawing;

import java.util.List;
import java.util.stream.Collectors;

/** How text and styles are written for Graphviz. */
final class Dot {
  static final String FONT = "fontname=\"DejaVu Sans Mono\", fontsize=" + Label.FONT_SIZE;

  private Dot() {}

  /** Graphviz reads both escapes and HTML entities in a label. */
  static String quoted(List<String> lines) {
    return lines.stream()
        .map(line ->
            Label.showable(line).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"))
        .collect(Collectors.joining("\\n", "\"", "\""));
  }

  static String colours(Canvas.Style style) {
    return switch (style) {
      case STRONG -> "fillcolor=\"#dbe9ff\"";
      case PLAIN -> "fillcolor=white";
      case SOFT, FAINT -> "fillcolor=\"#f6f3e6\", color=\"#8c959f\"";
      case SOLID -> "fillcolor=black";
      case FAULT -> "fillcolor=\"#ffe9e9\", color=\"#c0182b\"";
      case BARE -> "fillcolor=white, color=white";
    };
  }
}

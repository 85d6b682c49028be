package parley.drawing;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import parley.checker.trace.Event;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.Outline;

/** Writes Mermaid, which lays the picture out itself. */
final class Mermaid {
  private static final int COLUMNS = 36;

  private Mermaid() {}

  /** Any sign may mean something to Mermaid, so each becomes a numeric entity. */
  private static String text(List<String> lines) {
    return Label.of(lines, COLUMNS).lines().stream()
        .map(line ->
            line.codePoints()
                .mapToObj(c ->
                    Character.isLetterOrDigit(c) || " (),.!".indexOf(c) >= 0
                        ? Character.toString(c)
                        : "#" + c + ";")
                .collect(Collectors.joining()))
        .collect(Collectors.joining("<br/>"));
  }

  static String chart(SequenceChart chart) {
    var out = new StringJoiner("\n  ", "sequenceDiagram\n  ", "\n");
    List<AgentName> agents = chart.agents();
    agents.forEach(agent ->
        out.add(
            "participant a" + agents.indexOf(agent) + " as " + text(List.of(agent.toString()))));
    if (!chart.inputs().isEmpty()) {
      out.add("Note over a0,a" + (agents.size() - 1) + ": " + text(chart.given()));
    }
    for (int i = 0; i < chart.events().size(); i++) {
      Event event = chart.events().get(i);
      String from = "a" + agents.indexOf(event.agent());
      if (i == chart.loop()) {
        out.add("loop " + SequenceChart.FOR_EVER);
      }
      if (!event.isSend()) {
        out.add("Note over " + from + ": " + text(List.of(event.text())));
      }
      for (AgentName receiver : event.receivers()) {
        boolean lost = event.unread().contains(receiver);
        out.add(
            from
                + (lost ? "--x" : "->>")
                + "a"
                + agents.indexOf(receiver)
                + ": "
                + text(
                    lost
                        ? List.of(event.text(), SequenceChart.NEVER_READ)
                        : List.of(event.text())));
      }
    }
    if (chart.hasLoop()) {
      out.add("end");
    }
    for (Diagnostic fault : chart.faults()) {
      String over =
          fault.agent() instanceof AgentName agent
              ? "a" + agents.indexOf(agent)
              : "a0,a" + (agents.size() - 1);
      out.add("rect rgba(230, 40, 60, 0.25)")
          .add("Note over " + over + ": " + text(List.of(SequenceChart.caption(fault))))
          .add("end");
    }
    return out.toString();
  }

  static String diagram(List<Outline> outlines) {
    var out = new StringJoiner("\n  ", "flowchart TD\n  ", "\n");
    for (int role = 0; role < outlines.size(); role++) {
      Outline outline = outlines.get(role);
      String prefix = "r" + role + "n";
      out.add("subgraph r" + role + "[\"" + text(List.of(outline.title())) + "\"]")
          .add("  direction TB");
      for (int i = 0; i < outline.nodes().size(); i++) {
        Outline.Node node = outline.nodes().get(i);
        List<String> caption = StateDiagram.caption(node);
        String label = "\"" + (caption.isEmpty() ? " " : text(caption)) + "\"";
        out.add(
            "  "
                + prefix
                + i
                + switch (node.shape()) {
                  case START -> "((" + label + "))";
                  case END -> "(((" + label + ")))";
                  case WAIT -> "([" + label + "])";
                  case CHOICE -> "{" + label + "}";
                  case FORK -> "[[" + label + "]]";
                  case STATE -> "(" + label + ")";
                  case FINAL -> "(" + label + ")\n    style " + prefix + i + " fill:#9ec1f7";
                  case CLAUSE, FAILURE -> "[" + label + "]";
                });
      }
      for (Outline.Edge edge : outline.edges()) {
        out.add(
            "  "
                + prefix
                + edge.from()
                + " -->"
                + (edge.label().isEmpty() ? "" : "|\"" + text(edge.label()) + "\"|")
                + " "
                + prefix
                + edge.to());
      }
      out.add("end");
    }
    return out.toString();
  }
}

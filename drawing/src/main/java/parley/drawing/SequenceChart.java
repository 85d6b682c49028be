package parley.drawing;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import parley.checker.Fault;
import parley.checker.trace.Event;
import parley.checker.trace.Story;
import parley.checker.trace.Trace;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Protocol;
import parley.kernel.Span;
import parley.kernel.Term;

/**
 * A picture of one run: a line down from each agent, and an arrow across for each send.
 *
 * @param title what it is a run of
 * @param agents the cast
 * @param inputs what it was given
 * @param events what happens
 * @param loop the index of the event from which it repeats for ever, or {@link Trace#ENDS}
 * @param faults what is wrong at the end; each is marked on the line of its agent
 */
public record SequenceChart(
    String title,
    List<AgentName> agents,
    Map<String, Term> inputs,
    List<Event> events,
    int loop,
    List<Diagnostic> faults) {
  /** The most agents, and the most arrows and notes, in one chart. */
  public static final int AGENTS = 200;

  public static final int ARROWS = 10_000;

  static final String NEVER_READ = "(never read)";
  static final String FOR_EVER = "for ever";

  /**
   * Makes a chart.
   *
   * @throws LimitException if it would be too large
   */
  public SequenceChart {
    if (agents.size() > AGENTS
        || events.stream().mapToLong(it -> Math.max(1, it.receivers().size())).sum() > ARROWS) {
      throw new LimitException(
          "this run is past the limit of a chart, which is "
              + AGENTS
              + " agents and "
              + Limits.show(ARROWS)
              + " messages and notes");
    }
  }

  /** The chart of a trace that has been played. */
  public static SequenceChart of(Protocol protocol, Story story) {
    List<Diagnostic> faults =
        Story.faults(story.ending()).stream()
            .flatMap(kind -> Fault.of(kind, story).diagnostics().stream())
            .toList();
    return new SequenceChart(
        protocol.name(),
        protocol.cast().agents(),
        story.trace().inputs(),
        story.events(),
        story.loop(),
        faults);
  }

  /** The picture, as text. */
  public String draw(Format format) {
    return switch (format) {
      case SVG -> new ChartLayout(this).drawOn(new SvgCanvas());
      case DOT -> new ChartLayout(this).drawOn(new DotCanvas());
      case MERMAID -> Mermaid.chart(this);
    };
  }

  boolean hasLoop() {
    return loop != Trace.ENDS && loop < events.size();
  }

  List<String> given() {
    return new TreeMap<>(inputs)
        .entrySet().stream()
            .map(it -> "given " + it.getKey() + " = " + it.getValue().brief())
            .toList();
  }

  static String caption(Diagnostic fault) {
    return fault.kind()
        + (fault.place() instanceof Span place ? " at line " + place.line() : "")
        + ": "
        + fault.message();
  }
}

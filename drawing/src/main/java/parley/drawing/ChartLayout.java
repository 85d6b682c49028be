package parley.drawing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import parley.checker.trace.Event;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;

/**
 * Places a sequence chart. Each event has a row of its own, and the gaps between lifelines grow
 * until every label fits beside its agent, so nothing overlaps and no label crosses another agent's
 * line.
 */
final class ChartLayout {
  private static final int COLUMNS = 26;
  private static final double PAD = 8;
  private static final double MARGIN = 20;
  private static final double SELF = 24;

  private final SequenceChart chart;
  private final List<AgentName> agents;

  /** The room before each lifeline, and after the last. */
  private final double[] gaps;

  private final double[] xs;
  private final List<Consumer<Canvas>> shapes = new ArrayList<>();
  private double y = MARGIN;

  /** Where messages take time: the height at which each that is still on its way was sent. */
  private final Map<Flight, Double> flights = new LinkedHashMap<>();

  private final boolean timed;

  private record Flight(int send, AgentName receiver) {}

  ChartLayout(SequenceChart chart) {
    this.chart = chart;
    this.agents = chart.agents();
    this.timed = chart.events().stream().anyMatch(it -> it.arrivalOf() != Event.NO_ARRIVAL);
    this.gaps = new double[agents.size() + 1];
    this.xs = new double[agents.size() + 1];
    double before = 0;
    for (int seat = 0; seat <= agents.size(); seat++) {
      double half = seat < agents.size() ? name(seat).width() / 2 + PAD : 0;
      gaps[seat] = Math.max(seat == 0 || seat == agents.size() ? 0 : 90, before + half + 2 * PAD);
      before = half;
    }
    for (Event event : chart.events()) {
      int seat = agents.indexOf(event.agent());
      if (event.isSend()) {
        widen(goesRight(event) ? seat + 1 : seat, label(event).width() + 3 * PAD);
      } else if (event.arrivalOf() == Event.NO_ARRIVAL) {
        widenAround(seat, label(event));
      }
    }
    chart.faults().stream()
        .filter(fault -> fault.agent() != null)
        .forEach(fault -> widenAround(agents.indexOf(fault.agent()), label(fault)));
    for (int seat = 0; seat < xs.length; seat++) {
      xs[seat] = (seat == 0 ? MARGIN : xs[seat - 1]) + gaps[seat];
    }
  }

  private void widen(int gap, double least) {
    gaps[gap] = Math.max(gaps[gap], least);
  }

  private void widenAround(int seat, Label label) {
    widen(seat, label.width() / 2 + 3 * PAD);
    widen(seat + 1, label.width() / 2 + 3 * PAD);
  }

  private Label name(int seat) {
    return Label.of(agents.get(seat).toString(), COLUMNS);
  }

  private static Label label(Event event) {
    return Label.of(
        event.unread().isEmpty()
            ? List.of(event.text())
            : List.of(event.text(), SequenceChart.NEVER_READ),
        COLUMNS);
  }

  private static Label label(Diagnostic fault) {
    return Label.of(SequenceChart.caption(fault), COLUMNS);
  }

  private boolean goesRight(Event send) {
    return agents.indexOf(send.receivers().getLast()) >= agents.indexOf(send.agent());
  }

  String drawOn(Canvas canvas) {
    double width = Math.max(xs[agents.size()] + MARGIN, 260);
    if (!chart.inputs().isEmpty()) {
      y +=
          centred(width / 2, Label.of(chart.given(), (int) (width / PAD) - 6), Canvas.Style.SOFT)
              + 2 * PAD;
    }
    double top = y;
    y +=
        IntStream.range(0, agents.size())
                .mapToDouble(seat -> centred(xs[seat], name(seat), Canvas.Style.STRONG))
                .max()
                .orElse(0)
            + 2 * PAD;
    double loopTop = y;
    for (int i = 0; i < chart.events().size(); i++) {
      if (i == chart.loop()) {
        loopTop = y;
        y += Label.LINE_HEIGHT + 2 * PAD;
      }
      row(i, chart.events().get(i));
    }
    List.copyOf(flights.keySet()).forEach(flight -> land(flight, Canvas.Style.SOFT));
    if (chart.hasLoop()) {
      frame(loopTop, width);
    }
    chart.faults().stream()
        .filter(fault -> fault.agent() != null)
        .forEach(fault ->
            y +=
                centred(xs[agents.indexOf(fault.agent())], label(fault), Canvas.Style.FAULT) + PAD);
    for (int seat = 0; seat < agents.size(); seat++) {
      canvas.line(
          List.of(new Canvas.Point(xs[seat], top + PAD), new Canvas.Point(xs[seat], y)),
          false,
          Canvas.Style.FAINT);
    }
    chart.faults().stream()
        .filter(fault -> fault.agent() == null)
        .forEach(fault -> y += centred(width / 2, label(fault), Canvas.Style.FAULT) + PAD);
    shapes.forEach(shape -> shape.accept(canvas));
    return canvas.finish(chart.title(), width, y + MARGIN);
  }

  /** Puts a box at the present height, and returns its own. */
  private double centred(double x, Label label, Canvas.Style style) {
    var box =
        new Canvas.Box(
            x - label.width() / 2 - PAD, y, label.width() + 2 * PAD, label.height() + PAD);
    shapes.add(canvas -> canvas.box(box, 5, label, style));
    return box.height();
  }

  /** A slanting arrow from where a message was sent to the present height, so that a race shows. */
  private void land(Flight flight, Canvas.Style style) {
    double from = xs[agents.indexOf(chart.events().get(flight.send).agent())];
    y += 2 * PAD;
    line(
        true,
        style,
        from,
        Objects.requireNonNull(flights.remove(flight)),
        xs[agents.indexOf(flight.receiver)],
        y);
    y += PAD;
  }

  private void row(int index, Event event) {
    if (event.arrivalOf() != Event.NO_ARRIVAL) {
      land(new Flight(event.arrivalOf(), event.agent()), Canvas.Style.PLAIN);
      return;
    }
    double x = xs[agents.indexOf(event.agent())];
    Label label = label(event);
    if (!event.isSend()) {
      y += centred(x, label, Canvas.Style.SOFT) + PAD;
      return;
    }
    var box =
        new Canvas.Box(
            goesRight(event) ? x + PAD : x - PAD - label.width(), y, label.width(), label.height());
    shapes.add(canvas -> canvas.box(box, 0, label, Canvas.Style.BARE));
    y += label.height() + 5;
    for (AgentName receiver : event.receivers()) {
      double to = xs[agents.indexOf(receiver)];
      Canvas.Style style =
          event.unread().contains(receiver) ? Canvas.Style.FAULT : Canvas.Style.PLAIN;
      if (timed) {
        flights.put(new Flight(index, receiver), y);
        continue;
      } else if (receiver.equals(event.agent())) {
        line(true, style, x, y, x + SELF, y, x + SELF, y + 12, x, y + 12);
        y += 12;
      } else {
        line(true, style, x, y, to, y);
      }
      y += 9;
    }
    y += PAD / 2;
  }

  private void frame(double top, double width) {
    double left = MARGIN / 2;
    double right = width - left;
    line(false, Canvas.Style.SOFT, left, top, right, top, right, y, left, y, left, top);
    Label label = Label.of(SequenceChart.FOR_EVER, COLUMNS);
    shapes.add(canvas ->
        canvas.box(
            new Canvas.Box(left, top, label.width() + 2 * PAD, label.height() + PAD),
            0,
            label,
            Canvas.Style.SOFT));
    y += 2 * PAD;
  }

  private void line(boolean arrow, Canvas.Style style, double... coordinates) {
    List<Canvas.Point> points =
        IntStream.range(0, coordinates.length / 2)
            .mapToObj(i -> new Canvas.Point(coordinates[2 * i], coordinates[2 * i + 1]))
            .toList();
    shapes.add(canvas -> canvas.line(points, arrow, style));
  }
}

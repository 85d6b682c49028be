package parley.checker;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import parley.checker.trace.Event;
import parley.checker.trace.Story;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.kernel.Term;

/** Writes a run for a person to read, with a line for each event. */
final class StoryText {
  /** Of a longer run, so many events are shown from its start, and so many from its end. */
  private static final int HEAD = 20;

  private static final int TAIL = 40;

  /** How many receivers of one send are named. */
  private static final int NAMED = 4;

  private StoryText() {}

  /** The events from an index on. From 0, the inputs come first. */
  static List<String> lines(Story story, int from) {
    List<Event> events = story.events();
    int[] shown =
        IntStream.range(from, events.size())
            .filter(i -> i < from + HEAD || i >= events.size() - TAIL)
            .toArray();
    int width =
        IntStream.of(shown)
            .map(i -> who(events.get(i)).length())
            .filter(it -> it <= 48)
            .max()
            .orElse(0);
    String number = "%" + Integer.toString(events.size() - from).length() + "d. ";
    var lines = new ArrayList<String>();
    if (from == 0) {
      story
          .trace()
          .inputs()
          .forEach((name, value) -> lines.add("given " + name + " = " + value.brief()));
    }
    for (int i = 0; i < shown.length; i++) {
      if (i > 0 && shown[i] > shown[i - 1] + 1) {
        lines.add("… " + Notation.count(shown[i] - shown[i - 1] - 1, "step") + " …");
      }
      if (from < story.loop()
          && shown[i] >= story.loop()
          && (i == 0 || shown[i - 1] < story.loop())) {
        lines.add("and then, for ever:");
      }
      Event event = events.get(shown[i]);
      String who = who(event);
      lines.add(
          String.format(Locale.ROOT, number, shown[i] - from + 1)
              + who
              + " ".repeat(Math.max(0, width - who.length()) + 3)
              + what(event));
    }
    if (story.loop() == 0 && from == 0 && !events.isEmpty()) {
      lines.add("and so on, for ever");
    }
    return lines;
  }

  private static String who(Event event) {
    return event.agent() + (event.isSend() ? " -> " + names(event.receivers()) : "");
  }

  private static String what(Event event) {
    String line = event.place() instanceof Span place ? " (line " + place.line() + ")" : "";
    String fate =
        event.unread().isEmpty()
            ? ""
            : event.receivers().size() == 1
                ? "   never read"
                : "   never read by " + names(event.unread());
    return event.text() + line + (event.finishes() ? " and finishes" : fate);
  }

  static String names(List<? extends Term> agents) {
    return agents.size() <= NAMED
        ? Notation.commas(agents)
        : Notation.commas(agents.subList(0, 2))
            + " and "
            + Limits.show(agents.size() - 2)
            + " more";
  }
}

package parley.checker;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import parley.checker.trace.Event;
import parley.checker.trace.Story;
import parley.checker.trace.Trace;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;

/**
 * A fault, with a run that shows it. {@code toString()} tells both.
 *
 * @param kind {@code stuck}, {@code failed}, {@code unbound}, {@code unread}, {@code endless} or
 *     {@code violated}; for a machine also {@code refused}, {@code diverged} or {@code unreachable}
 * @param diagnostics what is wrong and where; for {@code stuck}, one for each wait
 * @param story the run
 */
public record Fault(String kind, List<Diagnostic> diagnostics, Story story) {
  /** The fault of a kind with which a story ends. */
  public static Fault of(String kind, Story story) {
    List<Diagnostic> said =
        story.ending().diagnostics().stream().filter(it -> it.kind().equals(kind)).toList();
    Optional<Event> lost =
        story.events().stream().filter(event -> !event.unread().isEmpty()).findFirst();
    if (kind.equals("unread") && lost.isPresent()) {
      Event event = lost.get();
      List<String> hints =
          said.getFirst().notes().stream().filter(note -> note.startsWith("hint: ")).toList();
      said =
          List.of(
              new Diagnostic(
                      kind, event.place(), "never reads " + event.text() + " from " + event.agent())
                  .with(hints)
                  .about(event.unread().getFirst()));
    }
    return new Fault(kind, said, story);
  }

  /** A fault of the rules as a whole, such as {@code unreachable}. */
  static Fault withoutRun(Diagnostic fault) {
    var none =
        new Story(
            new Trace(Map.of(), List.of(), Trace.ENDS), List.of(), Trace.ENDS, Ending.DONE, false);
    return new Fault(fault.kind(), List.of(fault), none);
  }

  /** Whether one run shows it. If not, its story is empty. */
  public boolean hasRun() {
    return !story.ending().equals(Ending.DONE);
  }

  /** The first of its diagnostics. */
  public Diagnostic headline() {
    return diagnostics.getFirst();
  }

  /** The run, as numbered lines. */
  public List<String> steps() {
    return StoryText.lines(story, 0);
  }

  /** What the run needs besides its answers and the order of its moves. */
  public List<String> needs() {
    return Stream.of(
            story.needsTimer() ? "a timer to fire" : "",
            story.overtakes() ? "one sender to overtake another" : "")
        .filter(need -> !need.isEmpty())
        .toList();
  }

  @Override
  public String toString() {
    var text = new StringJoiner("\n  ").add(Diagnostic.show(diagnostics));
    if (!hasRun()) {
      return text.toString();
    }
    List<String> steps = steps();
    text.add(
        steps.isEmpty()
            ? "it happens at the start, before anything is sent or decided"
            : "how it happens:");
    steps.forEach(step -> text.add("  " + step));
    needs().forEach(need -> text.add("this run needs " + need));
    return text.toString();
  }
}

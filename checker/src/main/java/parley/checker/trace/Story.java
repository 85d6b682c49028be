package parley.checker.trace;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Protocol;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.steering.Model;

/**
 * What a trace makes happen.
 *
 * @param trace the trace
 * @param events what a reader sees, in order
 * @param loop the index of the event from which it repeats for ever, or {@link Trace#ENDS}
 * @param ending how it ends; for a loop, as the fault {@code endless}
 * @param overtakes whether a message is taken before an earlier one from another sender
 */
public record Story(Trace trace, List<Event> events, int loop, Ending ending, boolean overtakes) {
  /** The kind of fault of a run that can never stop. */
  public static final String ENDLESS = "endless";

  /** Says that a trace is not a run of a protocol. */
  public static final class Misfit extends Exception {
    /** The index of the step that cannot be played; one past the last if more are needed. */
    public final int step;

    Misfit(int step, String why) {
      super(why, null, false, false);
      this.step = step;
    }
  }

  /** Plays a trace. */
  public static Story of(Trace trace, Protocol protocol, Model model) throws Misfit {
    return new Narrator(protocol, model).tell(trace);
  }

  /** The kinds of fault with which a conversation ends. A limit is none. */
  public static List<String> faults(Ending ending) {
    return ending.status() == Status.ERROR
        ? List.of()
        : ending.diagnostics().stream().map(Diagnostic::kind).distinct().toList();
  }

  /**
   * In the part that repeats, where something is first decided, or else sent; null if nothing is.
   */
  public @Nullable Span loopPlace() {
    return events.stream()
        .skip(loop)
        .min(Comparator.comparing(Event::isSend))
        .map(Event::place)
        .orElse(null);
  }

  /** Whether a timeout or a deadline has to pass in it. */
  public boolean needsTimer() {
    return trace.steps().stream().anyMatch(Step::needsTimer);
  }
}

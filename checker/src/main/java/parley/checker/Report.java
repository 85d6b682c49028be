package parley.checker;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.kernel.Cast;
import parley.kernel.Diagnostic;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Survey;

/**
 * What a check has found. {@code toString()} tells all of it.
 *
 * @param protocol what was checked
 * @param inputs the inputs that were fixed
 * @param states how many states the search stored; for a simulation, how many moves it made
 * @param simulated whether runs were sampled in place of a search
 * @param runs how many
 * @param faults at most one of each kind
 * @param warnings of the kinds {@code unbounded} and {@code dead}
 * @param gap why not every run was covered, or null; a simulation that met no trouble needs none
 * @param survey for a machine that was searched, the figures of its own graph
 */
public record Report(
    Explorable protocol,
    Map<String, Term> inputs,
    long states,
    boolean simulated,
    long runs,
    List<Fault> faults,
    List<Diagnostic> warnings,
    @Nullable Diagnostic gap,
    @Nullable Survey survey) {
  /** What it comes to. */
  public Verdict verdict() {
    return !faults.isEmpty()
        ? Verdict.FAULTY
        : gap == null && !simulated ? Verdict.OK : Verdict.INCOMPLETE;
  }

  /**
   * Returns this report if the verdict is {@code ok}.
   *
   * @throws AssertionError with the whole report, if it is not
   */
  public Report assertOk() {
    if (verdict() != Verdict.OK) {
      throw new AssertionError(toString());
    }
    return this;
  }

  /** The verdict, with what it covers. */
  public String summary() {
    String file = protocol.place().source().name() + ": " + verdict() + ": ";
    String work =
        simulated
            ? Notation.count(runs, "simulated run") + " of " + Notation.count(states, "move")
            : Notation.count(states, "state") + (survey == null ? "" : " of runs");
    return file
        + switch (verdict()) {
          case OK -> "no run can hang or fail (" + work + ")\n" + scope();
          case FAULTY ->
              Notation.commas(faults.stream().map(Fault::kind).toList()) + " (" + work + ")";
          case INCOMPLETE -> "no fault in " + work + ", but that proves nothing\n" + scope();
        }
        + (survey == null
            ? ""
            : survey.notes().stream().map("\n  "::concat).collect(Collectors.joining()));
  }

  private String scope() {
    if (survey != null) {
      return "  assumed: while something is owed, every role that can act does so in the end";
    }
    Cast cast = protocol.cast();
    var roles = new StringJoiner("; ", "  cast: ", "");
    cast.roles().stream()
        .filter(role -> cast.members(role).size() > 0)
        .forEach(role -> roles.add(role + " " + StoryText.names(cast.members(role).asList())));
    var text = new StringJoiner("\n").add(roles.toString());
    new TreeMap<>(inputs)
        .forEach((name, value) -> text.add("  only for " + name + " = " + value.brief()));
    return text.add("  assumed: every mind answers in the end, within the type of its decision")
        .toString();
  }

  /** The whole report, with some more lines after each fault. */
  public String text(Function<Fault, String> afterword) {
    var text = new StringJoiner("\n");
    faults.forEach(fault -> text.add(fault + afterword.apply(fault)));
    warnings.forEach(warning -> text.add(warning.toString()));
    if (gap != null) {
      text.add(gap.toString());
    }
    return text.add(summary()).toString();
  }

  @Override
  public String toString() {
    return text(_ -> "");
  }
}

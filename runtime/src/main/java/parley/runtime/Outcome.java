package parley.runtime;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import parley.kernel.Diagnostic;
import parley.kernel.Status;
import parley.kernel.Term;

/**
 * How a conversation ended.
 *
 * @param status its one final state
 * @param messages how many were delivered, not counting those of child scenes
 * @param results what it had recorded with {@code result(name, value)}
 * @param unread how many messages nobody took, apart from those that the scene ignores
 * @param diagnostics why it is not done; or, if it is, a warning about any unread messages
 */
public record Outcome(
    Status status,
    long messages,
    Map<String, Term> results,
    long unread,
    List<Diagnostic> diagnostics) {

  /** Whether every agent finished. */
  public boolean isDone() {
    return status == Status.DONE;
  }

  /**
   * One result.
   *
   * @throws IllegalStateException if the conversation recorded none of that name
   */
  public Term result(String name) {
    Term value = results.get(name);
    if (value == null) {
      throw new IllegalStateException(
          "there is no result "
              + name
              + (isDone() ? ", only " + results.keySet() : ": " + reason()));
    }
    return value;
  }

  /** Why it is not done, without the source lines; or the empty string if it is. */
  public String reason() {
    var reason = new StringJoiner("\n");
    for (Diagnostic diagnostic : isDone() ? List.<Diagnostic>of() : diagnostics) {
      reason.add(diagnostic.headline());
      diagnostic.notes().forEach(note -> reason.add("  " + note));
    }
    return reason.toString();
  }
}

package parley.checker.search;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Cast;
import parley.kernel.Diagnostic;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Model;

/**
 * What to check, and how far.
 *
 * @param protocol the protocol
 * @param model its rules
 * @param inputs the inputs that are fixed; the others take every value
 * @param limits those that differ from their defaults
 * @param interruption says, on any thread, why work must stop now; or null if it may go on
 */
public record Task(
    Explorable protocol,
    Model model,
    Map<String, Term> inputs,
    Map<Limit, Long> limits,
    Supplier<@Nullable Diagnostic> interruption) {
  /** The value of a limit. */
  public long limit(Limit limit) {
    return limit.in(limits);
  }

  /** Says that a limit was met. */
  public Diagnostic met(Limit limit) {
    return limit.met(limit(limit));
  }

  /** This task with a limit made no higher than a value. */
  public Task within(Limit limit, long value) {
    var lower = new HashMap<>(limits);
    lower.put(limit, Math.min(value, limit(limit)));
    return new Task(protocol, model, inputs, lower, interruption);
  }

  /** Who takes part. */
  public Cast cast() {
    return protocol.cast();
  }
}

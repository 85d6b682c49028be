package parley.checker.guard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Facts;
import parley.kernel.Term;
import parley.kernel.steering.Post;

/**
 * One way in which an outside agent may stand.
 *
 * @param state its saved state
 * @param mailbox what it has been sent and has not taken
 * @param seen the last message that has reached it; later ones may be on their way
 * @param facts what is known of its unknown decisions
 * @param results what it has recorded
 * @param timedOut whether a timeout has passed since it last sent
 */
record Standing(
    Term state,
    List<Post> mailbox,
    Arrival seen,
    Term facts,
    Map<String, Term> results,
    boolean timedOut) {
  /** A link in the chain of messages to the agent. Each is equal to itself alone. */
  static final class Arrival {
    @Nullable Post next;
    @Nullable Arrival following;
  }

  /** This standing with a change made to its values, which are then held to some other facts. */
  Standing map(UnaryOperator<Term> change, Facts known) {
    var changed = new HashMap<String, Term>();
    results.forEach((name, value) -> changed.put(name, change.apply(value)));
    return new Standing(change.apply(state), mailbox, seen, known.term(), changed, timedOut);
  }

  /** Whether it has timed out though a message has come since, which is possible and unlikely. */
  boolean isBehindTheTimes() {
    return timedOut && seen.following != null;
  }

  /** This standing once its message has been sent. */
  Standing afresh() {
    return new Standing(state, mailbox, seen, facts, results, false);
  }
}

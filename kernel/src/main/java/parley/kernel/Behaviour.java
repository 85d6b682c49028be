package parley.kernel;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A deterministic state machine, with no I/O, clock, thread or randomness of its own. A driver
 * hands it events and lets it {@link #advance}, from one thread at a time.
 *
 * <p>A <i>ticket</i> is a small number by which the behaviour knows a question or a timer. The
 * driver settles each ticket at most once, and never after it was withdrawn.
 */
public interface Behaviour {
  /** Moves for about {@code quota} steps, or until it cannot, and returns the steps taken. */
  int advance(int quota, Effects effects);

  /** Whether {@link #advance} has anything to do before another event. */
  boolean canMove();

  /** A mind gave a value, which lies within the type of the decision. */
  void answered(int ticket, Term value);

  /** A mind said <i>fail</i>, or the deadline of the decision passed. */
  void declined(int ticket, String reason);

  /** A timer is due. */
  void timerFired(int ticket);

  /** The results recorded so far. */
  Map<String, Term> results();

  /** What the unfinished agents are doing, as diagnostics of the given kind. */
  List<Diagnostic> describe(String kind);

  /** The commitments that have been made, in that order. */
  default List<Debt> ledger() {
    return List.of();
  }

  /** Its state, for {@link Protocol#restore}; or null if it can give none now. */
  default @Nullable Saved save() {
    return null;
  }

  /**
   * Once it is restored: gives an open question again, if it narrows those and makes their
   * arguments.
   */
  default void restate(int ticket, BiConsumer<Decision, List<Term>> question) {}

  /** Puts everything that this behaviour holds on the scale. */
  void weigh(Scale scale);
}

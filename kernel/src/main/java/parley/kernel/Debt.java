package parley.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One commitment in the ledger of a conversation. Times are milliseconds: since 1970 or, where time
 * is simulated, since the start.
 *
 * @param debtor who owes
 * @param creditor to whom
 * @param condition on what, or null if it was made with none
 * @param what the fact that is owed
 * @param due by when, or {@link #NO_DEADLINE} while no deadline has started to run
 * @param history what has happened to it, starting with its making
 */
public record Debt(
    String debtor,
    String creditor,
    @Nullable Term condition,
    Term what,
    long due,
    List<Entry> history) {
  /** What {@link #due} is for a debt with no deadline. */
  public static final long NO_DEADLINE = -1;

  /**
   * Something that has happened to a commitment.
   *
   * @param event {@code made} or {@code detached}; or how it ended: {@code discharged}, {@code
   *     breached}, {@code released}, {@code cancelled}, {@code delegated}, {@code assigned}, {@code
   *     deleted}, or {@code superseded} by the same debt with no condition
   * @param at when
   * @param by the message that did it, or null for the start. It went to every other role, so it
   *     has no receiver, and its id is that of its first copy.
   */
  public record Entry(String event, long at, @Nullable Message by) {}

  /** {@code conditional}, {@code owed}, or the event that ended it. */
  public String state() {
    return switch (history.getLast().event) {
      case "made" -> condition == null ? "owed" : "conditional";
      case "detached" -> "owed";
      case String ending -> ending;
    };
  }

  /** Whether it has not ended. */
  public boolean isOpen() {
    return state().equals("owed") || state().equals("conditional");
  }

  /** When it came to be as it now is. */
  public long since() {
    return history.getLast().at;
  }

  /** Who owes what to whom. */
  @Override
  public String toString() {
    return "!"
        + debtor
        + " owes !"
        + creditor
        + " "
        + what.brief()
        + (condition == null ? "" : " if " + condition.brief());
  }
}

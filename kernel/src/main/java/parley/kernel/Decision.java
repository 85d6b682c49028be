package parley.kernel;

import java.util.List;

/**
 * What a protocol leaves to a mind.
 *
 * @param index its position among the protocol's decisions
 * @param name its name
 * @param parameters the names of its arguments, without their {@code $}; none if it is undeclared
 * @param type the values that may answer it
 * @param mayFail whether <i>fail</i> may answer it too
 * @param within the milliseconds after which it is withdrawn and fails, or {@link #NO_DEADLINE}
 * @param once whether it is unsafe to ask twice
 * @param doc what the protocol tells the mind about it, or the empty string
 * @param place its declaration, or its first use if it is undeclared
 */
public record Decision(
    int index,
    String name,
    List<String> parameters,
    Type type,
    boolean mayFail,
    long within,
    boolean once,
    String doc,
    Span place) {
  /** What {@link #within} is for a question that waits as long as it takes. */
  public static final long NO_DEADLINE = -1;

  /**
   * The name of the one decision of an agent that is played from outside. No scene can declare it.
   */
  public static final String MOVE = "next message";

  /** A decision that no file declares: any value or <i>fail</i> answers it, at any time. */
  public static Decision open(int index, String name, List<String> parameters, Span place) {
    return new Decision(
        index, name, parameters, Type.Basic.ANY, true, NO_DEADLINE, false, "", place);
  }

  /** Whether silence can turn into <i>fail</i>. */
  public boolean hasDeadline() {
    return within != NO_DEADLINE;
  }

  /** This decision, for one question that only some values may answer. */
  public Decision narrowed(Type only) {
    return new Decision(index, name, parameters, only, mayFail, within, once, doc, place);
  }

  /** What may answer it, as declared: <code>{monday, friday} or fail</code>. */
  public String range() {
    return type + (mayFail ? " or fail" : "");
  }
}

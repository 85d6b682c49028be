package parley.bdi.syntax;

import java.util.Set;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.Span;

/**
 * One step of a plan.
 *
 * @param kind what it does
 * @param text the literal or the formula that it does that with
 * @param target where it goes if its formula fails, or in any case if it is a jump
 * @param place where it is written
 */
public record Step(Kind kind, Value text, int target, Span place) {
  /** What a step does. */
  public enum Kind {
    /** {@code !g}. */
    ACHIEVE,
    /** {@code !!g}. */
    SPAWN,
    /** {@code ?g}. */
    TEST,
    /** {@code +b}. */
    ADD,
    /** {@code +>b}. */
    ADD_LAST,
    /** {@code ++b}, whose event starts an intention of its own. */
    ADD_APART,
    /** {@code -b}. */
    DELETE,
    /** {@code --b}. */
    DELETE_APART,
    /** {@code -+b}. */
    REPLACE,
    /** An internal action or a formula, which must succeed. */
    DO,
    IF,
    JUMP,
    /** The start of a {@code while}. */
    ENTER,
    WHILE,
    /** The start of a {@code for}, which finds every solution. */
    FOR,
    NEXT
  }

  private static final Set<String> FORMULAS =
      Set.of("&", "|", "not", "<", "<=", ">", ">=", "==", "\\==", "=", "=..", "true", "false");

  /**
   * Whether a step is an action on the environment, rather than a formula or an internal action.
   */
  public static boolean isOutward(Struct step) {
    return step.name.indexOf('.') < 0 && !FORMULAS.contains(step.name);
  }
}

package parley.scenes.syntax;

import java.util.Locale;

/** Every kind of static error and warning. Its name ends the first line of the diagnostic. */
public enum Problem {
  SYNTAX,
  TOO_LARGE,
  DUPLICATE,
  UNKNOWN_ROLE,
  UNKNOWN_AGENT,
  WRONG_ROLE,
  NO_CLAUSE,
  BOUND_TWICE,
  WRONG_ARITY,
  NOT_A_VALUE,

  NEVER_RECEIVED,
  NEVER_SENT,
  NEVER_BOUND,
  UNUSED_VARIABLE,
  UNDECLARED_DECISION,
  NO_MATCHING_CLAUSE;

  boolean isWarning() {
    return compareTo(NEVER_RECEIVED) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

package parley.scenes.syntax;

import java.util.List;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Type;
import parley.scenes.syntax.Expr.Apply;

/** What stands above the scene in its file. */
public sealed interface Declaration {
  /** Where it stands. */
  Span span();

  /** {@code decision name($a) -> type or fail within 5m once "doc"}. */
  record OfDecision(
      String name,
      List<String> parameters,
      Type type,
      boolean mayFail,
      long within,
      boolean once,
      String doc,
      Span span)
      implements Declaration {}

  /** {@code input name -> type "doc"}. */
  record OfInput(String name, Type type, String doc, Span span) implements Declaration {}

  /** {@code role %role "doc"}. */
  record OfRole(RoleName role, String doc, Span span) implements Declaration {}

  /** {@code ignore performative}. */
  record Ignore(String performative, Span span) implements Declaration {}

  /**
   * {@code require property}.
   *
   * @param form which of the four it is
   * @param messages its one or two patterns, as written from left to right
   * @param most the count of {@code at most}
   * @param span where it stands
   */
  record Require(Form form, List<Apply> messages, long most, Span span) implements Declaration {}

  /** The forms of a property. */
  enum Form {
    BEFORE,
    AT_MOST,
    LEADS_TO,
    NEVER_WITH
  }
}

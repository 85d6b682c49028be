package parley.scenes.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Term;

/**
 * A whole file as it is written.
 *
 * @param declarations those that could be read
 * @param name the name of the scene
 * @param roles the roles that it lists
 * @param agents the agents that it lists
 * @param clauses every clause whose head could be read; a body that could not is {@code e}
 * @param atoms every constant that it writes anywhere, with its place
 * @param whole whether nothing at all was skipped after a syntax error
 */
public record SceneTree(
    List<Declaration> declarations,
    Placed<String> name,
    List<Placed<RoleName>> roles,
    List<Listed> agents,
    List<Clause> clauses,
    List<Placed<Term>> atoms,
    boolean whole) {

  /** Something, and where it is written. */
  public record Placed<T>(T value, Span span) {}

  /** An agent in the scene's list, with its role if that is given there. */
  public record Listed(AgentName name, @Nullable RoleName role, Span span) {}

  /**
   * {@code agent(name, role, parameters) = body}.
   *
   * @param agent the agent, or null for {@code _}
   * @param role the role
   * @param parameters the patterns that a call must match
   * @param body what it does
   * @param head where it stands, up to the {@code =}
   */
  public record Clause(
      @Nullable AgentName agent, RoleName role, List<Expr> parameters, Op body, Span head) {}
}

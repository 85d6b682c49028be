package parley.bdi.syntax;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.BadInputException;
import parley.kernel.Span;

/** What one agent's file says, with the files that it includes, in their order. */
public record Program(
    List<Clause> beliefs,
    List<Clause> goals,
    List<Plan> plans,
    Set<String> mentioned,
    Library library) {
  /** A belief, a rule or a first goal, with so many variables. Only a rule has a body. */
  public record Clause(Struct head, @Nullable Value body, int slots, Span place) {}

  /** What the actions, and the names with a dot in them, are. */
  public interface Library {
    /** Why an internal action cannot be called with so many arguments, or null if it can. */
    @Nullable String objection(String name, int arity);

    /** Whether a name with so many arguments is a function, which stands for its result. */
    boolean isFunction(String name, int arity);

    /**
     * Checks an action on the environment.
     *
     * @throws BadInputException if there is no such action
     */
    void checkOutward(String name, int arity, Span place);

    /** What a message can be. */
    Collection<String> performatives();

    /** The names of them all. */
    Collection<String> names();
  }
}

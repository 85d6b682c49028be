package parley.commitments.rules;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** Says what is true of a state, and what may be done in it. It changes nothing. */
public record Judge(State state) {
  /** Takes some bindings, and says whether to stop looking. */
  private interface Take extends Predicate<@Nullable Term[]> {}

  /** Whether some values of its variables make a formula true. */
  public boolean satisfies(Formula formula, int slots) {
    return solve(formula, new Term[slots], 0, _ -> true);
  }

  /** Whether its precondition holds. A parameter that is left open may have any value. */
  public boolean allows(Act act) {
    Action action = act.action();
    return solve(action.precondition(), act.bindings(), action.parameters().size(), _ -> true);
  }

  /** Whether it is allowed and not pointless. */
  public boolean enables(Act act) {
    @Nullable Term[] bound = act.bindings();
    boolean changes = false;
    for (Effect effect : act.action().effects()) {
      if (effect instanceof Effect.Close close
          && !(changes(close, bound) && mayClose(close, bound))) {
        return false;
      }
      changes = changes || changes(effect, bound);
    }
    return changes && allows(act);
  }

  private boolean changes(Effect effect, @Nullable Term[] bound) {
    Term fact = effect.fact().ground(bound);
    return switch (effect) {
      case Effect.Add _ -> fact == null || !state.holds(fact);
      case Effect.Delete _ -> state.facts.match(effect.fact(), bound, _ -> true);
      case Effect.Close _ ->
          fact == null || state.isOpen(Objects.requireNonNull(Commitment.of(fact)));
    };
  }

  /** A commitment is closed for good, so to pass it to one who has had it would make it vanish. */
  private boolean mayClose(Effect.Close close, @Nullable Term[] bound) {
    if (close.successor() instanceof Shape next && next.ground(bound) instanceof Term successor) {
      return !successor.equals(close.fact().ground(bound))
          && !state.isClosed(Objects.requireNonNull(Commitment.of(successor)));
    }
    return true;
  }

  /**
   * Gives each enabled act of an action that agrees with some bindings, perhaps more than once.
   *
   * @param domain the values to try for a parameter that nothing binds, or null to leave it open
   */
  public void offers(
      Action action,
      @Nullable Term[] seed,
      Function<Action.Parameter, @Nullable List<Term>> domain,
      Consumer<Act> each) {
    solve(
        action.precondition(),
        seed,
        action.parameters().size(),
        bound -> {
          complete(action, bound.clone(), 0, domain, each);
          return false;
        });
  }

  private void complete(
      Action action,
      @Nullable Term[] bound,
      int slot,
      Function<Action.Parameter, @Nullable List<Term>> domain,
      Consumer<Act> each) {
    if (slot == action.parameters().size()) {
      Act act = Act.of(action, bound);
      if (enables(act)) {
        each.accept(act);
      }
      return;
    }
    Action.Parameter parameter = action.parameters().get(slot);
    if (bound[slot] instanceof Term value && !parameter.takes(value)) {
      return;
    } else if (bound[slot] != null || !(domain.apply(parameter) instanceof List<Term> values)) {
      complete(action, bound, slot + 1, domain, each);
    } else {
      for (Term value : values) {
        bound[slot] = value;
        complete(action, bound, slot + 1, domain, each);
      }
      bound[slot] = null;
    }
  }

  /**
   * The first {@code parameters} slots are still to be chosen. So a negation rules an act out only
   * if what it denies is true whatever they are; with a negative count, that is what is being
   * asked.
   */
  private boolean solve(Formula formula, @Nullable Term[] bound, int parameters, Take take) {
    return switch (formula) {
      case Formula.Holds(Shape fact) -> holds(fact, bound, take);
      case Formula.Open(Shape.Node it) ->
          state.facts.match(it, bound, take) || state.facts.match(it.base(), bound, take);
      case Formula.Not(Formula denied) ->
          !solve(
                  denied,
                  bound,
                  -parameters,
                  found ->
                      parameters <= 0 || Arrays.equals(found, 0, parameters, bound, 0, parameters))
              && take.test(bound);
      case Formula.All(List<Formula> parts) -> solveFrom(0, parts, bound, parameters, take);
      case Formula.Any(List<Formula> parts) ->
          parts.stream().anyMatch(part -> solve(part, bound, parameters, take));
    };
  }

  /** Only a part that can bind a variable needs the stack. */
  private boolean solveFrom(
      int first, List<Formula> parts, @Nullable Term[] bound, int parameters, Take take) {
    for (int i = first; i < parts.size(); i++) {
      int next = i + 1;
      Formula part = parts.get(i);
      if (next == parts.size()) {
        return solve(part, bound, parameters, take);
      } else if (!(part instanceof Formula.Not)
          && part.facts()
              .flatMap(Shape::variables)
              .anyMatch(it -> bound[it.slot()] == null && !it.name().equals("_"))) {
        return solve(
            part, bound, parameters, more -> solveFrom(next, parts, more, parameters, take));
      } else if (!solve(part, bound, parameters, _ -> true)) {
        return false;
      }
    }
    return take.test(bound);
  }

  /** {@link State#holds}, for a fact with variables. */
  private boolean holds(Shape shape, @Nullable Term[] bound, Take take) {
    if (shape.ground(bound) instanceof Term fact) {
      return state.holds(fact) && take.test(bound);
    }
    if (!(shape instanceof Shape.Node it && it.isCommitment())) {
      return state.facts.match(shape, bound, take);
    }
    return state.facts.match(it, bound, take)
        || (it.args().size() == 4 && state.facts.match(it.base(), bound, take))
        || holds(it.args().getLast(), bound, take)
        || state.closed().stream()
            .anyMatch(closed -> {
              @Nullable Term[] tried = bound.clone();
              return it.base().bind(closed, tried) && take.test(tried);
            });
  }
}

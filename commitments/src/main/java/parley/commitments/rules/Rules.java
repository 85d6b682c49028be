package parley.commitments.rules;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Type;

/**
 * A compiled machine.
 *
 * @param name its name
 * @param place where its file gives that
 * @param roles its roles, each of which is one agent
 * @param turns how they take turns
 * @param initially what makes its first state
 * @param actions its actions
 * @param goal what a good end is, if its file says
 */
public record Rules(
    String name,
    Span place,
    List<Symbol> roles,
    Turns turns,
    List<Effect> initially,
    List<Action> actions,
    @Nullable Goal goal) {
  /**
   * After so many actions, the random mind and generated plans take it that a machine which deletes
   * may be going round.
   */
  public static final int LONG_RUN = 1_000;

  /** How roles take turns. */
  public enum Turns {
    /** Each acts on its own copy of the state, and tells the others. */
    FREE,
    /** There is one order of actions, and nobody acts twice in a row. */
    ALTERNATING,
    /** There is one order of actions. */
    ORDERED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A formula with so many variables, and its place. */
  public record Goal(Formula formula, int slots, Span place) {}

  /** A copy of the first state. */
  public State start(State.Observer observer) {
    var state = new State(observer);
    state.apply(initially, new Term[0]);
    return state;
  }

  /** Whether the goal holds in a state. With none, it does. */
  public boolean isMetBy(State state) {
    return goal == null || new Judge(state).satisfies(goal.formula, goal.slots);
  }

  /** Whether an action of it deletes, so that its runs may have no end. */
  public boolean deletes() {
    return !actions.stream().allMatch(Action::isMonotonic);
  }

  /** Performs an act, whether or not it is allowed. */
  public static void perform(Act act, State state) {
    state.apply(act.action().effects(), act.bindings());
  }

  /** Whether another role must act before the role of this act may act again. */
  public boolean usesTurn(Act act) {
    return turns == Turns.ALTERNATING && !act.action().name().equals(Action.BREACH);
  }

  /** The act by which its creditor says that the deadline of a commitment has passed. */
  public Act breach(Term debt) {
    int creditor = roles.indexOf(Objects.requireNonNull(Commitment.of(debt)).creditor());
    var action =
        new Action(
            actions.size() + creditor,
            Action.BREACH,
            creditor,
            List.of(new Action.Parameter("commitment", Type.Basic.ANY)),
            Formula.always(),
            List.of(
                new Effect.Add(
                    new Shape.Node(
                        Closure.BREACH.mark, List.of(new Shape.Variable(0, "commitment"))),
                    Effect.NO_DEADLINE)),
            1,
            placeOf(debt));
    return new Act(action, Arrays.asList(debt));
  }

  /** The first action that can make a debt, or else the machine's name. */
  public Span placeOf(Term debt) {
    for (Action action : actions) {
      for (Effect effect : action.effects()) {
        if (effect instanceof Effect.Add(Shape.Node it, long _)
            && it.isCommitment()
            && it.base().bind(debt, new Term[action.slots()])) {
          return action.place();
        }
      }
    }
    return place;
  }

  /** The agent in a seat. */
  public AgentName agent(int seat) {
    return new AgentName(roles.get(seat).asText());
  }

  /** A diagnostic for each debt, up to the limit of a report, whose words end in some more. */
  public List<Diagnostic> debts(Collection<Term> debts, String kind, String more) {
    return debts.stream()
        .limit(Limits.REPORTED)
        .map(debt -> {
          Commitment it = Objects.requireNonNull(Commitment.of(debt));
          return new Diagnostic(kind, placeOf(it.base()), it.owed() + more)
              .about(new AgentName(it.debtor().asText()));
        })
        .toList();
  }

  /** Says that a role has received an act that its own copy does not allow. */
  public Ending refused(int seat, Act act, Collection<Term> copy) {
    return Ending.of(
        Status.FAILED,
        new Diagnostic(
                "refused",
                act.action().place(),
                "receives "
                    + act.message().brief()
                    + " from "
                    + agent(act.action().role())
                    + ", which its own copy does not allow")
            .with(List.of("its copy: " + show(copy)))
            .hint("with `turns ordered`, no two actions cross")
            .about(agent(seat)));
  }

  /** Says how the first copy that differs from the first role's does, if one does. */
  public @Nullable Ending diverged(List<Set<Term>> copies) {
    for (int seat = 1; seat < copies.size(); seat++) {
      Set<Term> first = copies.getFirst();
      Set<Term> other = copies.get(seat);
      if (!first.equals(other)) {
        return Ending.of(
            Status.FAILED,
            new Diagnostic(
                    "diverged",
                    place,
                    "and " + agent(seat) + " have received everything, and their copies differ")
                .with(List.of(only(0, first, other), only(seat, other, first)))
                .hint("with `turns ordered`, no two actions cross")
                .about(agent(0)));
      }
    }
    return null;
  }

  private String only(int seat, Set<Term> own, Set<Term> other) {
    return "only "
        + agent(seat)
        + " has: "
        + show(own.stream().filter(fact -> !other.contains(fact)).toList());
  }

  /** Some facts on one line. */
  public static String show(Collection<Term> facts) {
    return facts.isEmpty()
        ? "nothing"
        : Notation.clip(
            facts.stream().limit(100).map(Term::brief).collect(Collectors.joining(" & ")), 400);
  }
}

package parley.bdi.agent;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Order;
import parley.bdi.logic.Ref;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Program;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/** Finds the solutions of a formula one by one, with its stacks on the heap. */
final class Query {
  /** Goals that one query may try. */
  static final long STEPS = 100_000_000;

  /** Alternatives that it may keep open, and queries that may stand within each other. */
  static final int CHOICES = 5_000_000;

  private static final int NESTING = 200;

  /** What is left to prove. */
  private record Goal(Value formula, @Nullable Goal next, int length) {
    Goal(Value formula, @Nullable Goal next) {
      this(formula, next, next == null ? 1 : next.length + 1);
    }
  }

  /**
   * Some alternatives. To try one binds variables, and gives what must then be proved, or null if
   * it does not fit.
   */
  private record Choice<T>(
      int mark, Iterator<T> options, Function<T, @Nullable Value> attempt, @Nullable Goal next) {
    @Nullable Value tryNext() {
      return attempt.apply(options.next());
    }
  }

  private final Agent agent;
  private final int mark;
  private final ArrayDeque<Choice<?>> choices = new ArrayDeque<>(0);
  private @Nullable Goal goal;
  private boolean begun;

  Query(Agent agent, Value formula) {
    this.agent = agent;
    this.mark = agent.bindings.mark();
    this.goal = new Goal(formula, null);
  }

  /** Whether a formula has a solution. The bindings of the first are kept. */
  static boolean holds(Agent agent, Value formula) {
    if (formula instanceof Struct it
        && it.args.length == 2
        && compare(agent, it) instanceof Boolean verdict) {
      return verdict;
    }
    return new Query(agent, formula).next();
  }

  /** Counts a step of an agent's query. */
  static void step(Agent agent) {
    if (++agent.querySteps > STEPS) {
      throw new LimitException("a query takes more steps than the limit of " + Limits.show(STEPS));
    }
  }

  int count() {
    int count = 0;
    while (next()) {
      count++;
    }
    return count;
  }

  /** Binds the next solution. After the last, nothing is left bound. */
  boolean next() {
    if (++agent.queryDepth > NESTING) {
      throw new LimitException(
          "queries nest deeper than the limit of "
              + NESTING
              + ", through not, .findall or the like");
    }
    boolean alive = !begun || backtrack();
    begun = true;
    while (alive && goal instanceof Goal first) {
      step(agent);
      if (first.length + choices.size() > CHOICES) {
        throw new LimitException(
            "a query has more open goals than the limit of " + Limits.show(CHOICES));
      }
      goal = first.next;
      alive = prove(first.formula.now()) || backtrack();
    }
    agent.queryDepth--;
    return alive;
  }

  private boolean backtrack() {
    while (choices.peek() instanceof Choice<?> choice) {
      step(agent);
      agent.bindings.undo(choice.mark);
      Value then = choice.options.hasNext() ? choice.tryNext() : null;
      if (!choice.options.hasNext()) {
        choices.pop();
      }
      if (then != null) {
        goal = new Goal(then, choice.next);
        return true;
      }
    }
    agent.bindings.undo(mark);
    return false;
  }

  /** Always false: backtracking then tries the first. */
  private <T> boolean branch(Iterator<T> options, Function<T, @Nullable Value> attempt) {
    choices.push(new Choice<>(agent.bindings.mark(), options, attempt, goal));
    return false;
  }

  private boolean prove(Value formula) {
    if (formula instanceof Ref) {
      return branch(
          agent.beliefs.base.all().iterator(),
          entry ->
              entry.rule == null && agent.bindings.unify(formula, Copier.apart(entry.literal))
                  ? Struct.TRUE
                  : null);
    }
    if (!(formula instanceof Struct it)) {
      throw new KindException(formula + " is no formula");
    } else if (it.is("&", 2)) {
      goal = new Goal(it.args[0], new Goal(it.args[1], goal));
      return true;
    } else if (it.is("|", 2)) {
      return branch(Arrays.asList(it.args).iterator(), side -> side);
    } else if (it.is("not", 1)) {
      int before = agent.bindings.mark();
      boolean found = new Query(agent, it.args[0]).next();
      agent.bindings.undo(before);
      return !found;
    } else if (it.is("true", 0) || it.is("false", 0)) {
      return it.name.equals("true");
    } else if (it.args.length == 2 && compare(agent, it) instanceof Boolean verdict) {
      return verdict;
    } else if (it.name.startsWith(".")) {
      return call(it);
    }
    return believed((Struct) agent.evaluator.copy(it));
  }

  /** The verdict of a relation, or null if it is none. */
  private static @Nullable Boolean compare(Agent agent, Struct it) {
    return switch (it.name) {
      case "=" ->
          agent.bindings.unify(agent.evaluator.copy(it.args[0]), agent.evaluator.copy(it.args[1]));
      case "==", "\\==", "<", "<=", ">", ">=" -> relates(it.name, order(agent, it));
      case "=.." -> TermActions.univ(new Call(agent, it));
      default -> null;
    };
  }

  /** Whether a comparison holds of two values in some order, or null if it is none. */
  static @Nullable Boolean relates(String comparison, int order) {
    return switch (comparison) {
      case "==" -> order == 0;
      case "\\==" -> order != 0;
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      default -> null;
    };
  }

  private static int order(Agent agent, Struct it) {
    return Order.compare(agent.evaluator.copy(it.args[0]), agent.evaluator.copy(it.args[1]));
  }

  private boolean call(Struct action) {
    var call = new Call(agent, action);
    if (!Actions.perform(call)) {
      return false;
    }
    return !(call.options instanceof Iterator<? extends Value> options)
        || branch(
            options, option -> agent.bindings.unify(call.target, option) ? Struct.TRUE : null);
  }

  private boolean believed(Struct literal) {
    if (literal.name.equals(Struct.ANNOTATED)) {
      return branch(
          agent.beliefs.base.all().iterator(),
          entry ->
              entry.rule == null && agent.bindings.unify(literal, Copier.apart(entry.literal))
                  ? Struct.TRUE
                  : null);
    }
    return agent.beliefs.implies(literal)
        || branch(
            agent.beliefs.base.candidates(literal).iterator(), entry -> attempt(literal, entry));
  }

  /** Each annotation that is asked for may be any of those that a belief has. */
  private @Nullable Value attempt(Struct literal, BeliefBase.Entry entry) {
    Struct head;
    Value then = Struct.TRUE;
    if (entry.rule instanceof Program.Clause rule) {
      var slots = new @Nullable Value[rule.slots()];
      head = (Struct) Copier.instance(rule.head(), slots);
      if (!agent.bindings.unifyBare(literal, head)) {
        return null;
      }
      then = Copier.instance(Objects.requireNonNull(rule.body()), slots);
    } else {
      head = (Struct) Copier.apart(entry.literal);
      if (!agent.bindings.unifyBare(literal, head)) {
        return null;
      }
    }
    for (int i = literal.annotations.length - 1; i >= 0; i--) {
      then =
          new Struct(
              "&",
              new Struct(
                  ".member",
                  literal.annotations[i],
                  Struct.list(
                      Arrays.asList(
                          (entry.rule == null ? head : Beliefs.sourced(head)).annotations))),
              then);
    }
    return then;
  }
}

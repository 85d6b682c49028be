package parley.scenes.machine;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Which failures a reader of a diagram needs to see. Nearly any operation can fail, but a send or a
 * built-in inside a term is shown to only where nothing else explains the {@code or} around it.
 */
final class Alternatives {
  private static final Set<Builtin> TESTS =
      EnumSet.of(
          Builtin.LT,
          Builtin.LE,
          Builtin.GT,
          Builtin.GE,
          Builtin.EQ,
          Builtin.NE,
          Builtin.CONTAINS,
          Builtin.FAIL);
  private static final Set<Builtin> PARTIAL =
      EnumSet.of(
          Builtin.DIV,
          Builtin.MOD,
          Builtin.NTH,
          Builtin.FIRST,
          Builtin.LAST,
          Builtin.REST,
          Builtin.GET,
          Builtin.NUMBER);

  private final Flow flow;
  private final Set<Instruction> failing = new HashSet<>();

  /** The clauses and the forks that can fail as a whole. */
  private final Set<Object> fallible = new HashSet<>();

  /** The clauses whose failure some caller catches. */
  private final Set<Clause> guarded = new HashSet<>();

  Alternatives(Flow flow) {
    this.flow = flow;
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Instruction at : flow.all) {
        grew |= learn(at);
      }
    }
    var explained = new HashSet<Instruction>();
    failing.forEach(at -> explained.add(handler(at)));
    for (Instruction at : flow.all) {
      boolean can =
          at instanceof Send
              || at instanceof Call
              || (at instanceof Compute it && PARTIAL.contains(it.builtin));
      if (can && isCaught(at) && !(handler(at) instanceof Park) && explained.add(handler(at))) {
        failing.add(at);
      }
    }
  }

  /** Whether its failure is to be shown as a way to go. */
  boolean mayFail(Instruction at) {
    return failing.contains(at);
  }

  boolean isGuarded(Clause clause) {
    return guarded.contains(clause);
  }

  /** Says whether it has learnt anything new. */
  private boolean learn(Instruction at) {
    boolean grew = false;
    boolean fails = isMeantToFail(at);
    if (at instanceof Call call) {
      List<Clause> callees = call.targets.clauses();
      fails = callees.stream().anyMatch(fallible::contains);
      boolean caught = !call.isJump() && isCaught(call);
      if (caught || guarded.contains(flow.clause(call))) {
        grew = guarded.addAll(callees);
      }
      if (fails && !caught && flow.side(call) == null) {
        // The callee's own diagram shows this failure.
        return fallible.add(flow.clause(call)) || grew;
      }
    }
    if (fails && handler(at) instanceof Exit exit && !exit.succeeded) {
      grew |=
          fallible.add(flow.side(exit) instanceof Flow.Side side ? side.fork() : flow.clause(exit));
    }
    return (fails && failing.add(at)) || grew;
  }

  private boolean isMeantToFail(Instruction at) {
    return switch (at) {
      case Receive _ -> true;
      case Ask ask -> ask.decision.mayFail() || ask.decision.hasDeadline();
      case Fork fork -> fallible.contains(fork);
      case Compute it ->
          TESTS.contains(it.builtin)
              || (PARTIAL.contains(it.builtin) && isCaught(it) && !isInsideATerm(it));
      default -> false;
    };
  }

  private static boolean isInsideATerm(Compute compute) {
    for (Instruction at = compute.next;
        at != null;
        at = at instanceof Compute || at instanceof ReadInput ? at.next : null) {
      if (at.span.start() < compute.span.start() && at.span.end() >= compute.span.end()) {
        return !(at instanceof Exit || at instanceof Attempt || at instanceof Copy);
      }
    }
    return false;
  }

  private static boolean isCaught(Instruction at) {
    return at.onFail != null && !(handler(at) instanceof Exit exit && !exit.succeeded);
  }

  private static Instruction handler(Instruction at) {
    Instruction handler = Objects.requireNonNull(at.onFail);
    while (handler instanceof Copy) {
      handler = Objects.requireNonNull(handler.next);
    }
    return handler;
  }
}

package parley.bdi.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Exchange;
import parley.bdi.logic.Num;
import parley.bdi.logic.Ref;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Plan;
import parley.bdi.syntax.Step;
import parley.bdi.syntax.Trigger;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Span;

/**
 * The rules of figure 2 of the paper: it picks a plan for an event, and takes the steps of
 * intentions.
 */
final class Runner {
  private final Agent agent;

  /**
   * Whether the program looks at its intentions, and so could tell that a finished plan has gone.
   */
  private final boolean introspective;

  Runner(Agent agent, boolean introspective) {
    this.agent = agent;
    this.introspective = introspective;
  }

  /**
   * The rule for events: the first plan whose trigger unifies, and whose context follows from the
   * beliefs.
   */
  void handle(Event event, Intention it) {
    if (!(choose(event, it) instanceof String trouble)) {
      return;
    } else if (event.trigger().failure() != null) {
      boolean relevant = isRelevant(event.trigger(), event.literal());
      fail(
          it,
          event,
          relevant ? "no_applicable" : "no_relevant",
          (relevant ? "no plan applies to " : "there is no plan for ") + event + trouble);
    } else if (event.trigger() != Trigger.ADD && event.trigger() != Trigger.DELETE) {
      giveUp(it, it.top == null ? null : it.top.place(), "no plan applies to " + event + trouble);
    } else {
      unwind(it);
    }
  }

  private boolean isRelevant(Trigger trigger, Struct literal) {
    return agent.plans.candidates(trigger, literal).stream()
        .anyMatch(
            plan -> agent.fits(Copier.instance(plan.head(), new Value[plan.slots()]), literal));
  }

  /**
   * Starts the first plan that applies, and gives null. If none does, gives the error in a context,
   * or the empty string.
   */
  @Nullable String choose(Event event, Intention it) {
    it.posting = false;
    Struct literal = event.literal();
    Struct own = (Struct) Copier.apart(literal);
    String trouble = "";
    List<Plan> plans = agent.plans.candidates(event.trigger(), literal);
    for (int i = 0; i < plans.size(); i++) {
      Plan plan = plans.get(i);
      var slots = new @Nullable Value[plan.slots()];
      if (agent.bindings.match(plan.head(), slots, own)) {
        try {
          if (holds(plan.context(), slots)) {
            push(it, plan, own, literal.isSettled() ? null : literal, slots);
            return null;
          }
        } catch (KindException e) {
          agent.queryDepth = 0;
          trouble = "; in line " + plan.place().line() + ", " + e.getMessage();
        }
      }
      agent.bindings.undo(0);
    }
    return trouble;
  }

  /** Most conditions are absent, or compare two numbers, and need nothing built. */
  private boolean holds(Value text, @Nullable Value[] slots) {
    if (text instanceof Struct it && it.is("true", 0)) {
      return true;
    } else if (text instanceof Struct it
        && it.args.length == 2
        && Copier.peek(it.args[0], slots) instanceof Num a
        && Copier.peek(it.args[1], slots) instanceof Num b
        && Query.relates(it.name, Double.compare(a.value, b.value)) instanceof Boolean verdict) {
      return verdict;
    }
    return Query.holds(agent, Copier.instance(text, slots));
  }

  private void push(
      Intention it, Plan plan, Struct event, @Nullable Struct posted, @Nullable Value[] slots) {
    Frame below = it.top;
    boolean atomic = below != null && below.atomic;
    if (below != null
        && posted == null
        && it.asker == null
        && isSpent(below, plan.trigger(), event)) {
      below = below.below;
    } else if (below != null && below.depth == Intention.DEPTH) {
      throw new LimitException(
          "goals nest deeper than the limit of " + Limits.show(Intention.DEPTH));
    }
    it.top = new Frame(plan, event, posted, slots, below, atomic);
    unwind(it);
  }

  /**
   * Whether nothing is left of a frame but to wait for its last goal, so that a loop needs no room.
   */
  private boolean isSpent(Frame frame, Trigger trigger, Struct goal) {
    if (frame.next < frame.plan.steps().size() || frame.posted != null || frame.loop != null) {
      return false;
    }
    Trigger failure = frame.plan.trigger().failure();
    boolean unnoticed =
        !introspective
            && (failure == null || agent.plans.candidates(failure, frame.event).isEmpty());
    return unnoticed
        || (failure == Trigger.ACHIEVE_FAILED
            && trigger == Trigger.ACHIEVE
            && frame.event.equals(goal));
  }

  /**
   * The rules for the empty body: a plan that has no step left gives its bindings to the one below.
   */
  void unwind(Intention it) {
    while (it.waiting == null
        && !it.posting
        && it.top instanceof Frame frame
        && skipJumps(frame) == frame.plan.steps().size()) {
      it.top = frame.below;
      if (frame.posted != null) {
        agent.bindings.unifyBare(frame.posted, frame.event);
        for (int i = 0;
            i < frame.posted.annotations.length && i < frame.event.annotations.length;
            i++) {
          agent.bindings.unify(frame.posted.annotations[i], frame.event.annotations[i]);
        }
      }
      if (it.top == null && it.asker != null) {
        it.asker.accept(agent.evaluator.copy(frame.event.annotated(Struct.NONE)));
      }
    }
  }

  private static int skipJumps(Frame frame) {
    List<Step> steps = frame.plan.steps();
    while (frame.next < steps.size() && steps.get(frame.next).kind() == Step.Kind.JUMP) {
      frame.next = steps.get(frame.next).target();
    }
    return frame.next;
  }

  /** The rule for a sequence: one step of the plan on top. */
  void step(Intention it) {
    Frame frame = Objects.requireNonNull(it.top);
    Step step = frame.plan.steps().get(frame.next++);
    try {
      if (!take(step, frame, it)) {
        fail(
            it,
            null,
            step.kind() == Step.Kind.TEST
                ? "test_goal_failed"
                : step.text() instanceof Struct action && action.name.startsWith(".")
                    ? "ia_failed"
                    : "constraint_failed",
            Notation.clip(step.place().text(), 100) + " has failed");
        return;
      }
    } catch (KindException e) {
      agent.queryDepth = 0;
      agent.bindings.undo(0);
      fail(it, null, "wrong_arguments", String.valueOf(e.getMessage()));
      return;
    }
    if (!it.dropped) {
      unwind(it);
    }
  }

  private Struct literal(Step step, Frame frame) {
    if (step.text() instanceof Struct it && it.annotations.length == 0 && !it.evaluable) {
      return new Struct(it.name, agent.evaluator.values(it.args, frame.slots), Beliefs.SELF, false);
    }
    return Beliefs.sourced(Call.literal(agent.evaluator.value(step.text(), frame.slots)));
  }

  private boolean take(Step step, Frame frame, Intention it) {
    switch (step.kind()) {
      case ACHIEVE -> subgoal(new Event(Trigger.ACHIEVE, literal(step, frame), it), frame, it);
      case SPAWN -> agent.raise(Trigger.ACHIEVE, (Struct) Copier.apart(literal(step, frame)), null);
      case ADD, ADD_LAST, ADD_APART ->
          add(
              literal(step, frame),
              step.kind() != Step.Kind.ADD_LAST,
              step.kind() == Step.Kind.ADD_APART ? null : it);
      case DELETE, DELETE_APART ->
          delete(literal(step, frame), step.kind() == Step.Kind.DELETE ? it : null);
      case REPLACE -> {
        Struct belief = literal(step, frame);
        delete(
            new Struct(
                belief.name,
                Stream.of(belief.args).map(_ -> new Ref("_")).toArray(Value[]::new),
                Stream.of(belief.annotations)
                    .filter(each -> each instanceof Struct source && source.is("source", 1))
                    .toArray(Value[]::new),
                false),
            null);
        add(belief, true, it);
      }
      case DO -> {
        // A message has no query in it, so it can be worked out as it is built.
        return act(
            step.text() instanceof Struct send && send.name.equals(".send")
                ? agent.evaluator.value(send, frame.slots)
                : Copier.instance(step.text(), frame.slots));
      }
      case TEST -> {
        return test(Copier.instance(step.text(), frame.slots), frame, it);
      }
      case IF -> frame.next = holds(step.text(), frame.slots) ? frame.next : step.target();
      case JUMP -> frame.next = step.target();
      case ENTER, FOR -> {
        Loops.enter(agent, step, frame);
        return take(frame.plan.steps().get(frame.next++), frame, it);
      }
      case WHILE, NEXT ->
          frame.next = Loops.goesRound(agent, step, frame) ? frame.next : step.target();
    }
    return true;
  }

  private boolean act(Value formula) {
    if (formula.now() instanceof Struct outward && Step.isOutward(outward)) {
      agent.world.perform(agent.name, Exchange.term(agent.evaluator.copy(outward)));
      return true;
    }
    if (!(formula.now() instanceof Struct action) || !action.name.startsWith(".")) {
      return Query.holds(agent, formula);
    }
    var call = new Call(agent, action);
    boolean found = Actions.perform(call);
    if (found && call.options instanceof Iterator<? extends Value> options) {
      found = false;
      while (!found && options.hasNext()) {
        Query.step(agent);
        found = agent.bindings.unify(call.target, options.next());
      }
    }
    return found;
  }

  private void subgoal(Event goal, Frame frame, Intention it) {
    skipJumps(frame);
    agent.waits.hear(goal);
    if (agent.intentions.isQuiet()) {
      agent.bindings.commit();
      handle(goal, it);
    } else {
      agent.intentions.post(goal);
    }
  }

  private boolean test(Value formula, Frame frame, Intention it) {
    if (Query.holds(agent, formula)) {
      return true;
    } else if (agent.evaluator.copy(formula) instanceof Struct goal
        && !agent.plans.candidates(Trigger.TEST, goal).isEmpty()) {
      subgoal(new Event(Trigger.TEST, Beliefs.sourced(goal), it), frame, it);
      return true;
    }
    return false;
  }

  /** The rule for {@code +b}, with the normalisation of figure 5. */
  private void add(Struct belief, boolean first, @Nullable Intention it) {
    if (agent.beliefs.add((Struct) Copier.apart(belief), first) instanceof Struct news) {
      agent.raise(Trigger.ADD, news, it);
    }
  }

  /** The rule for {@code -b}. */
  private void delete(Struct pattern, @Nullable Intention it) {
    if (agent.beliefs.delete(pattern) instanceof Struct gone) {
      agent.raise(Trigger.DELETE, gone, it);
    }
  }

  /**
   * Fails the nearest goal that has a plan for its failure, and drops the intention if none has.
   *
   * @param unhandled the goal that has failed before it had a plan, if that is what has
   */
  void fail(Intention it, @Nullable Event unhandled, String error, String why) {
    Span place = it.top == null ? null : it.top.place();
    var annotations =
        new ArrayList<Value>(
            List.of(
                new Struct("error", Struct.atom(error)),
                new Struct("error_msg", new Str(why)),
                new Struct("code_line", new Num(place == null ? 0 : place.line())),
                new Struct("code_src", new Str(place == null ? "" : place.source().name()))));
    Value code = unhandled != null ? unhandled.literal() : Struct.TRUE;
    if (unhandled == null && it.top instanceof Frame top && top.next > 0) {
      Step step = top.plan.steps().get(top.next - 1);
      code = Copier.apart(Copier.instance(step.text(), top.slots));
      annotations.addAll(
          code instanceof Struct call && call.name.equals(".fail")
              ? Arrays.asList(call.args)
              : List.of());
    }
    annotations.add(new Struct("code", code));
    Value[] reasons = annotations.toArray(Struct.NONE);
    if (unhandled != null
        && recover(it, unhandled.trigger(), unhandled.literal(), it.top, reasons)) {
      return;
    }
    for (Frame frame = it.top; frame != null; frame = frame.below) {
      if (recover(
          it,
          frame.plan.trigger(),
          frame.posted == null ? frame.event : frame.posted,
          frame.below,
          reasons)) {
        return;
      }
    }
    giveUp(it, place, why);
  }

  private boolean recover(
      Intention it, Trigger trigger, Struct goal, @Nullable Frame below, Value[] reasons) {
    if (!(trigger.failure() instanceof Trigger failure)
        || agent.plans.candidates(failure, goal).isEmpty()) {
      return false;
    }
    Struct event = goal.alsoAnnotated(reasons);
    if (!isRelevant(failure, event)) {
      return false;
    }
    it.top = below;
    agent.intentions.post(new Event(failure, event, it));
    return true;
  }

  private void giveUp(Intention it, @Nullable Span place, String why) {
    if (it.asker == null) {
      agent.world.warn(
          new Diagnostic(
                  Diagnostic.WARNING, place, "gives an intention up: " + Notation.printable(why))
              .about(new AgentName(agent.name)));
    }
    agent.intentions.discard(it);
  }
}

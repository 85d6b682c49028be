package parley.bdi.agent;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Num;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Step;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Notation;

/** The intentions that wait for a time, an event or a belief. */
final class Waits {
  /** A wait for an event, as {@code {+b}} reads, or else for a formula to hold. */
  private record Wait(Intention intention, Value awaited, Call call, long since) {}

  private static final Value ANY = Struct.NIL;

  private final Agent agent;

  /** Each under the one belief or goal whose event can end it, or else under {@link #ANY}. */
  private final Map<Value, Set<Wait>> waits = new LinkedHashMap<>();

  Waits(Agent agent) {
    this.agent = agent;
  }

  private static boolean isEvent(Value value) {
    return value instanceof Struct it && it.name.endsWith("{}");
  }

  /** {@code .wait(Millis)}, or {@code .wait(What, Timeout, Elapsed)} with the last two optional. */
  void begin(Call call) {
    Intention it = agent.alone(call).present();
    Value what =
        call.raw(0) instanceof Struct operation && operation.evaluable
            ? call.value(0)
            : call.raw(0) instanceof Str event
                ? TermActions.parse(new Str("{" + event.text + "}"))
                : call.raw(0);
    if (what instanceof Num millis) {
      pause(it, "the end of a pause", millis.value, () -> {}, () -> resume(it));
      return;
    } else if (!isEvent(what) && Query.holds(agent, what)) {
      if (call.arity() == 3) {
        call.gives(new Num(0));
      }
      return;
    }
    double timeout = call.arity() > 1 ? call.number(1) : Double.POSITIVE_INFINITY;
    var wait = new Wait(it, what, call, agent.world.now());
    Value key = key(what);
    waits.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(wait);
    String words =
        what instanceof Struct event && isEvent(what)
            ? "the event " + event.name.replace("{}", "") + event.args[0]
            : what + " to hold";
    pause(
        it,
        Notation.clip(words, 200),
        timeout,
        () ->
            waits.computeIfPresent(key, (_, set) -> set.remove(wait) && set.isEmpty() ? null : set),
        () -> timeOut(wait));
  }

  private Value key(Value awaited) {
    boolean event = isEvent(awaited);
    return Copier.apart(event ? ((Struct) awaited).args[0] : awaited) instanceof Struct it
            && BeliefBase.isGround(it)
            && (event || (Step.isOutward(it) && agent.beliefs.isPlain(it)))
        ? new Num(it.hashCode())
        : ANY;
  }

  /** Makes an intention wait, for at most so many milliseconds. */
  void pause(Intention it, String what, double millis, Runnable forget, Runnable timedOut) {
    Runnable stopTimer =
        millis >= Limits.DURATION
            ? () -> {}
            : agent.world.after((long) Math.max(0, millis), timedOut);
    it.waiting = what;
    it.withdraw =
        () -> {
          stopTimer.run();
          forget.run();
        };
  }

  private void wake(Intention it) {
    it.withdraw.run();
    it.withdraw = () -> {};
    it.waiting = null;
  }

  void resume(Intention it) {
    wake(it);
    agent.runner.unwind(it);
    agent.intentions.place(it);
  }

  private void end(Wait wait) {
    if (wait.call.arity() == 3) {
      wait.call.gives(new Num((double) (agent.world.now() - wait.since)));
    }
    resume(wait.intention);
  }

  private void timeOut(Wait wait) {
    if (wait.call.arity() == 3) {
      end(wait);
      return;
    }
    fail(wait, "wait_timeout", "its wait has timed out");
  }

  private void fail(Wait wait, String error, String why) {
    wake(wait.intention);
    agent.runner.fail(wait.intention, null, error, why);
    agent.intentions.place(wait.intention);
  }

  /** Ends the waits that an event is the end of. */
  void hear(Event event) {
    if (waits.isEmpty()) {
      return;
    }
    Stream<Set<Wait>> concerned =
        BeliefBase.isGround(event.literal())
            ? Stream.of(new Num(event.literal().hashCode()), ANY)
                .map(key -> waits.getOrDefault(key, Set.of()))
            : waits.values().stream();
    for (Wait wait : concerned.flatMap(Set::stream).toList()) {
      int mark = agent.bindings.mark();
      int depth = agent.queryDepth;
      try {
        if (isEvent(wait.awaited)
            ? agent.bindings.unify(
                wait.awaited, new Struct(event.trigger() + "{}", Copier.apart(event.literal())))
            : Query.holds(agent, wait.awaited)) {
          end(wait);
        }
      } catch (KindException e) {
        agent.bindings.undo(mark);
        agent.queryDepth = depth;
        fail(wait, "wrong_arguments", String.valueOf(e.getMessage()));
      }
    }
  }
}

package parley.bdi.agent;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Frozen;
import parley.bdi.logic.Num;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Step;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Saved;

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
    String words =
        what instanceof Struct event && isEvent(what)
            ? "the event " + event.name.replace("{}", "") + event.args[0]
            : what + " to hold";
    pause(it, Notation.clip(words, 200), timeout, note(key(what), wait), () -> timeOut(wait));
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
    it.waiting = what;
    hold(
        it,
        millis >= Limits.DURATION ? null : agent.world.after((long) Math.max(0, millis), timedOut),
        forget);
  }

  private static void hold(Intention it, World.@Nullable Timer timer, Runnable forget) {
    it.timer = timer;
    it.withdraw =
        () -> {
          if (timer != null) {
            timer.withdraw();
          }
          it.timer = null;
          forget.run();
        };
  }

  /** Notes a wait under a key, and returns what forgets it. */
  private Runnable note(Value key, Wait wait) {
    waits.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(wait);
    return () ->
        waits.computeIfPresent(key, (_, set) -> set.remove(wait) && set.isEmpty() ? null : set);
  }

  /** Saves the waits of some intentions: those for an event or a belief, and then the pauses. */
  void save(List<Intention> resting, Saved out, Frozen.Writer values) {
    var pausing = new LinkedHashMap<Intention, Integer>();
    resting.forEach(it -> pausing.put(it, pausing.size()));
    out.putEach(
        waits.entrySet(),
        alike -> {
          values.put(alike.getKey());
          out.putEach(
              alike.getValue(),
              wait -> {
                out.put(Objects.requireNonNull(pausing.remove(wait.intention)));
                values.put(wait.awaited);
                values.put(wait.call.action);
                out.put(wait.since).put(ticket(wait.intention));
              });
        });
    out.putEach(pausing.entrySet(), it -> out.put(it.getValue()).put(ticket(it.getKey())));
  }

  private static int ticket(Intention it) {
    return it.timer == null ? -1 : it.timer.ticket();
  }

  void restore(List<Intention> resting, Saved in, Frozen.Reader values) {
    in.each(() -> {
      Value key = values.value();
      in.each(() -> {
        var wait =
            new Wait(
                resting.get(in.index()),
                values.value(),
                new Call(agent, (Struct) values.value()),
                in.term().asLong());
        hold(wait.intention, timer(in.index(), () -> timeOut(wait)), note(key, wait));
      });
    });
    in.each(() -> {
      Intention it = resting.get(in.index());
      hold(it, timer(in.index(), () -> resume(it)), () -> {});
    });
  }

  private World.@Nullable Timer timer(int ticket, Runnable action) {
    return ticket < 0 ? null : agent.world.restore(ticket, action);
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

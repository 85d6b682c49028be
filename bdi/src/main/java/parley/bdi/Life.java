package parley.bdi;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.bdi.agent.Agent;
import parley.bdi.agent.World;
import parley.bdi.syntax.Program;
import parley.kernel.Behaviour;
import parley.kernel.Compound;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Scale;
import parley.kernel.Status;
import parley.kernel.Term;

/** One run of a society. Its agents make a cycle each, by turns. */
final class Life implements Behaviour, World {
  private static final int QUESTION = 0;

  private final List<Decision> decisions;
  private final Map<String, Agent> agents = new LinkedHashMap<>();
  private final ArrayDeque<Agent> lively = new ArrayDeque<>();
  private final Set<Agent> queued = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Integer, Runnable> timers = new HashMap<>();
  private final Deque<Integer> freeTickets = new ArrayDeque<>();
  private final Queue<Runnable> due = new ArrayDeque<>();
  private final Society.Listener listener;
  private @Nullable Effects effects;
  private @Nullable Agent running;
  private long seed;
  private long messages;
  private int tickets = QUESTION + 1;
  private boolean stopped;

  Life(
      Map<String, Program> programs,
      Society.Listener listener,
      List<Decision> decisions,
      long seed) {
    this.decisions = decisions;
    decisions.forEach(decision -> due.add(() -> listen(decision)));
    this.listener = listener;
    this.seed = seed;
    Set<String> mentioned =
        programs.values().stream()
            .flatMap(it -> it.mentioned().stream())
            .collect(Collectors.toSet());
    programs.forEach(
        (name, program) -> agents.put(name, new Agent(name, program, mentioned, this)));
    agents.values().forEach(this::wake);
  }

  private void wake(Agent agent) {
    if (queued.add(agent)) {
      lively.add(agent);
    }
  }

  @Override
  public int advance(int quota, Effects world) {
    effects = world;
    int steps = 0;
    Ending ending;
    try {
      while (due.poll() instanceof Runnable timer) {
        timer.run();
      }
      while (steps < quota && !stopped && lively.poll() instanceof Agent agent) {
        running = agent;
        steps += agent.cycle();
        if (agent.canMove()) {
          lively.add(agent);
        } else {
          queued.remove(agent);
        }
      }
      world.sending(messages);
      messages = 0;
      ending =
          stopped
              ? Ending.DONE
              : lively.isEmpty() && timers.isEmpty() && decisions.isEmpty() ? standstill() : null;
    } catch (LimitException e) {
      ending =
          Ending.of(
              Status.ERROR,
              new Diagnostic(
                  Diagnostic.ERROR,
                  running == null ? null : running.place(),
                  String.valueOf(e.getMessage())));
    }
    if (ending != null) {
      lively.clear();
      world.finish(ending);
    }
    return Math.max(1, steps);
  }

  private Ending standstill() {
    List<Diagnostic> stuck = describe("stuck");
    return stuck.isEmpty() ? Ending.DONE : new Ending(Status.STUCK, 0, stuck);
  }

  @Override
  public boolean canMove() {
    return !lively.isEmpty() || !due.isEmpty();
  }

  @Override
  public void answered(int ticket, Term value) {
    due.add(() -> {
      listen(decisions.getFirst());
      consult(
          value.asList().get(0).asLong(),
          value.asList().get(1).asText(),
          (Compound) value.asList().get(2));
    });
  }

  private void listen(Decision next) {
    effects().ask(QUESTION, 0, next, List.of(), next.place());
  }

  private void consult(long number, String asker, Compound question) {
    var client = (Society.Client) listener;
    Agent agent = agents.values().iterator().next();
    running = agent;
    wake(agent);
    agent.consult(asker, question, (value, why) -> client.answered(number, value, why));
  }

  @Override
  public void declined(int ticket, String reason) {
    throw new IllegalStateException("the next question cannot fail");
  }

  @Override
  public void timerFired(int ticket) {
    due.add(Objects.requireNonNull(timers.remove(ticket)));
    freeTickets.push(ticket);
  }

  @Override
  public Map<String, Term> results() {
    return Map.of();
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    return agents.values().stream()
        .flatMap(agent -> agent.waiting(kind).stream())
        .limit(Limits.REPORTED)
        .toList();
  }

  @Override
  public void weigh(Scale scale) {
    agents.values().forEach(agent -> scale.add(agent.weight()));
  }

  @Override
  public List<String> names() {
    return List.copyOf(agents.keySet());
  }

  @Override
  public @Nullable Agent find(String name) {
    return agents.get(name);
  }

  @Override
  public void sent(Agent receiver) {
    messages++;
    wake(receiver);
  }

  @Override
  public void print(String agent, String text) {
    listener.printed(agent, text);
  }

  @Override
  public void warn(Diagnostic warning) {
    listener.warned(warning);
  }

  private Effects effects() {
    return Objects.requireNonNull(effects);
  }

  @Override
  public long now() {
    return effects().now();
  }

  @Override
  public Runnable after(long millis, Runnable action) {
    Agent owner = Objects.requireNonNull(running);
    int ticket = freeTickets.isEmpty() ? tickets++ : freeTickets.pop();
    Runnable timer =
        () -> {
          running = owner;
          action.run();
          wake(owner);
        };
    timers.put(ticket, timer);
    effects().setTimer(ticket, effects().after(millis));
    return () -> {
      if (timers.remove(ticket, timer)) {
        effects().cancelTimer(ticket);
        freeTickets.push(ticket);
      } else {
        due.remove(timer);
      }
    };
  }

  /** SplitMix64, as a language may use no source of chance but its seed. */
  @Override
  public double chance() {
    seed += 0x9E3779B97F4A7C15L;
    long bits = (seed ^ (seed >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return ((bits ^ (bits >>> 31)) >>> 11) * 0x1.0p-53;
  }

  @Override
  public void stop() {
    stopped = true;
  }
}

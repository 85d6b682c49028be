package parley.bdi;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.bdi.agent.Agent;
import parley.bdi.agent.Sleep;
import parley.bdi.agent.World;
import parley.bdi.syntax.Program;
import parley.kernel.Alarms;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Saved;
import parley.kernel.Scale;
import parley.kernel.Status;
import parley.kernel.Term;

/** Some agents that make a cycle each, by turns. */
final class Crowd implements World {
  /** What the agents act on. */
  interface Environment {
    /**
     * Performs an action.
     *
     * @throws KindException if that cannot be done
     */
    void perform(String agent, Term action);
  }

  private final Map<String, Agent> agents = new LinkedHashMap<>();
  private final ArrayDeque<Agent> lively = new ArrayDeque<>();
  private final Set<Agent> queued = Collections.newSetFromMap(new IdentityHashMap<>());
  private final SequencedSet<Runnable> due = new LinkedHashSet<>();
  private final Set<Bell> bells = new LinkedHashSet<>();
  private final Society.Listener listener;
  private final Alarms alarms;
  private final Environment environment;
  private @Nullable Effects effects;
  private @Nullable Agent running;
  private @Nullable Ending stop;
  private long seed;
  private long messages;

  Crowd(
      Map<String, Program> programs,
      Society.Listener listener,
      long seed,
      Alarms alarms,
      Environment environment) {
    this.listener = listener;
    this.seed = seed;
    this.alarms = alarms;
    this.environment = environment;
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

  /** Does something to an agent from outside its own cycle. */
  void visit(String name, Consumer<Agent> action) {
    Agent visitor = running;
    Agent agent = Objects.requireNonNull(agents.get(name));
    running = agent;
    action.accept(agent);
    wake(agent);
    running = visitor;
  }

  /** Does something at the start of the next run. */
  void later(Runnable action) {
    due.add(action);
  }

  /**
   * Runs for about so many steps, and returns those taken.
   *
   * @throws LimitException if an agent goes past a limit
   */
  int run(int quota, Effects world) {
    effects = world;
    int steps = 0;
    while (stop == null && !due.isEmpty()) {
      due.removeFirst().run();
    }
    while (steps < quota && stop == null && lively.poll() instanceof Agent agent) {
      running = agent;
      steps += agent.cycle();
      if (agent.canMove()) {
        lively.add(agent);
      } else {
        queued.remove(agent);
      }
    }
    if (stop != null) {
      List.copyOf(bells).forEach(Bell::withdraw);
    }
    return steps;
  }

  boolean canMove() {
    return stop == null && !(lively.isEmpty() && due.isEmpty());
  }

  /** How an agent has stopped them all, if one has. */
  @Nullable Ending stopped() {
    return stop;
  }

  /** Ends them for going past a limit. */
  Ending exceeded(LimitException limit) {
    stop =
        Ending.of(
            Status.ERROR,
            new Diagnostic(
                Diagnostic.ERROR,
                running == null ? null : running.place(),
                String.valueOf(limit.getMessage())));
    return stop;
  }

  /** How many messages they have sent since this was last asked. */
  long takeMessages() {
    long count = messages;
    messages = 0;
    return count;
  }

  /** What their intentions wait for. */
  List<Diagnostic> waiting(String kind) {
    return agents.values().stream()
        .filter(_ -> stop == null)
        .flatMap(agent -> agent.waiting(kind).stream())
        .limit(Limits.REPORTED)
        .toList();
  }

  void weigh(Scale scale) {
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
  public void perform(String agent, Term action) {
    environment.perform(agent, action);
  }

  @Override
  public void print(String agent, String text) {
    listener.printed(agent, text);
  }

  @Override
  public void warn(Diagnostic warning) {
    listener.warned(warning);
  }

  Effects effects() {
    return Objects.requireNonNull(effects);
  }

  @Override
  public long now() {
    return effects().now();
  }

  @Override
  public Timer after(long millis, Runnable action) {
    return new Bell(action, ring -> alarms.set(effects().after(millis), ring, effects()));
  }

  @Override
  public Timer restore(int ticket, Runnable action) {
    return new Bell(action, ring -> alarms.restore(ticket, ring, it -> effects().cancelTimer(it)));
  }

  /** A timer of the agent that is running. */
  private final class Bell implements Timer {
    private final Runnable ring;
    private final Alarms.Timer alarm;

    Bell(Runnable action, Function<Runnable, Alarms.Timer> set) {
      Agent owner = Objects.requireNonNull(running);
      ring =
          () -> {
            bells.remove(this);
            running = owner;
            action.run();
            wake(owner);
          };
      alarm = set.apply(() -> due.add(ring));
      bells.add(this);
    }

    @Override
    public int ticket() {
      return alarm.ticket();
    }

    @Override
    public void withdraw() {
      bells.remove(this);
      due.remove(ring);
      alarm.run();
    }
  }

  /** Adds its state to a saved one, and gives that; or gives null if it is not at rest. */
  @Nullable Saved save(Saved out) {
    if (stop != null || canMove() || !agents.values().stream().allMatch(Sleep::canSave)) {
      return null;
    }
    out.put(seed);
    agents.values().forEach(agent -> Sleep.save(agent, out));
    return out;
  }

  /** Makes a new one what was saved. */
  void restore(Saved in) {
    due.clear();
    lively.clear();
    queued.clear();
    seed = in.term().asLong();
    for (Agent agent : agents.values()) {
      running = agent;
      Sleep.restore(agent, in);
    }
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
  public void stop(Ending ending) {
    stop = ending;
  }
}

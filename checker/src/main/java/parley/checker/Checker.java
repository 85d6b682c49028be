package parley.checker;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.checker.sampling.Simulator;
import parley.checker.search.Findings;
import parley.checker.search.Limit;
import parley.checker.search.Search;
import parley.checker.search.Task;
import parley.checker.trace.Story;
import parley.host.Heap;
import parley.host.Inputs;
import parley.host.Languages;
import parley.host.Library;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Survey;

/**
 * Explores every run of a protocol. In a test, one line is enough:
 *
 * {@snippet :
 * Checker.of(Path.of("auction.map")).check().assertOk();
 * }
 */
public final class Checker {
  private final Explorable protocol;
  private final Map<String, Term> inputs = new HashMap<>();
  private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
  private boolean all;
  private boolean reduced = true;
  private LongConsumer progress = _ -> {};
  private volatile boolean stopped;

  private Checker(Explorable protocol) {
    this.protocol = protocol;
  }

  /** Prepares to check a protocol that is already compiled. */
  public static Checker of(Explorable protocol) {
    return new Checker(protocol);
  }

  /**
   * Prepares to check the scene or machine in a file, or the one of that name in the library.
   *
   * @throws BadInputException if the file cannot be read, or has errors
   */
  public static Checker of(Path file) {
    return of(file, Map.of());
  }

  /**
   * Prepares to check a scene with so many agents in each of the given roles.
   *
   * @throws BadInputException if the file cannot be read, or has errors
   */
  public static Checker of(Path file, Map<String, Integer> cast) {
    return of(Languages.compile(Library.read(file), cast));
  }

  /**
   * Fixes an input, to a term or to plain Java data. The others take every value of their types.
   *
   * @throws BadInputException if there is no such input, or the value is not of its type
   */
  public Checker input(String name, @Nullable Object value) {
    Inputs.put(inputs, name, value, protocol);
    return this;
  }

  /** Sets a limit, in the unit that it states. */
  public Checker limit(Limit limit, long value) {
    if (value < 1) {
      throw new IllegalArgumentException("the limit " + limit + " must be at least 1");
    }
    limits.put(limit, value);
    return this;
  }

  /** Sets the limit on time. */
  public Checker limit(Duration time) {
    return limit(Limit.TIME, time.toMillis());
  }

  /** Goes on after the first fault, to find one of every kind. */
  public Checker all() {
    all = true;
    return this;
  }

  /** Turns the reductions off. The faults are the same, and there are more states. */
  public Checker unreduced() {
    reduced = false;
    return this;
  }

  /** Tells a listener, often, how many states have been stored or runs simulated. */
  public Checker progress(LongConsumer listener) {
    progress = listener;
    return this;
  }

  /** Ends the check soon, from any thread, with what it has found. An interrupt does the same. */
  public void stop() {
    stopped = true;
  }

  /** Searches every run. */
  public Report check() {
    Task task = task();
    Survey survey = task.model().survey(task.interruption());
    var prover = new Prover(task, reduced, goal());
    Findings found = prover.search();
    var faults = new ArrayList<>(faults(prover.faults(found)));
    var warnings = new ArrayList<Diagnostic>();
    Diagnostic gap = found.gap();
    if (survey != null) {
      survey.faults().forEach(fault -> faults.add(Fault.withoutRun(fault)));
      warnings.addAll(survey.warnings());
      gap = survey.gap() != null ? survey.gap() : gap;
    }
    if (faults.isEmpty() && gap == null) {
      if (found.looping()) {
        warnings.add(unbounded(found.loop()));
      }
      warnings.addAll(dead(task, found.reached(), "no run reaches this"));
    }
    return new Report(
        protocol,
        task.inputs(),
        found.states(),
        false,
        0,
        faults,
        warnings,
        faults.isEmpty() || all ? gap : null,
        survey);
  }

  /** Plays so many seeded runs in virtual time. The verdict is never {@code ok}. */
  public Report simulate(long runs, long seed) {
    if (runs < 1) {
      throw new IllegalArgumentException("a simulation needs at least one run");
    }
    Task task = task();
    Simulator.Result result = Simulator.run(task, runs, seed, goal());
    List<Diagnostic> warnings =
        result.faults().isEmpty() && result.runs() > 0
            ? dead(task, result.reached(), "no simulated run reached this")
            : List.of();
    return new Report(
        protocol,
        task.inputs(),
        result.moves(),
        true,
        result.runs(),
        faults(result.faults()),
        warnings,
        result.trouble(),
        null);
  }

  private Task task() {
    Thread caller = Thread.currentThread();
    long millis = Limit.TIME.in(limits);
    long start = System.nanoTime();
    var heap = new Heap();
    Supplier<@Nullable Diagnostic> interruption =
        () -> {
          if (stopped || caller.isInterrupted()) {
            return new Diagnostic("incomplete", null, "the check was stopped");
          } else if ((System.nanoTime() - start) / 1_000_000 >= millis) {
            return Limit.TIME.met(millis);
          }
          return heap.isNearlyFull() ? Limit.heapMet() : null;
        };
    return new Task(
        protocol,
        reduced ? protocol.model().reduced() : protocol.model(),
        Map.copyOf(inputs),
        Map.copyOf(limits),
        interruption);
  }

  private Search.Goal goal() {
    return new Search.Goal() {
      @Override
      public boolean wants(String kind) {
        return true;
      }

      @Override
      public boolean isMetBy(Set<String> kinds) {
        return !all && !kinds.isEmpty();
      }

      @Override
      public void progress(long count) {
        progress.accept(count);
      }
    };
  }

  private static List<Fault> faults(Map<String, Story> stories) {
    return stories.entrySet().stream().map(it -> Fault.of(it.getKey(), it.getValue())).toList();
  }

  private Diagnostic unbounded(@Nullable Story story) {
    Span place =
        Objects.requireNonNullElse(story == null ? null : story.loopPlace(), protocol.place());
    var warning =
        new Diagnostic(
            "unbounded", place, "it can always end, but a loop can be kept going for ever");
    if (story != null) {
      warning =
          warning.with(StoryText.lines(story, story.loop()).stream().map("  "::concat).toList());
    }
    return warning.hint("count the rounds, or leave it to the budget of the run");
  }

  private static List<Diagnostic> dead(Task task, BitSet reached, String message) {
    return task.model().unreached(reached).stream()
        .limit(Limits.REPORTED)
        .map(place -> new Diagnostic("dead", place, message))
        .toList();
  }
}

package parley.checker.sampling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import parley.checker.search.Task;
import parley.checker.trace.Audience;
import parley.checker.trace.Player;
import parley.checker.trace.Step;
import parley.checker.trace.Story;
import parley.checker.trace.Trace;
import parley.checker.values.Witness;
import parley.kernel.Ending;
import parley.kernel.Input;
import parley.kernel.KindException;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.Unknown;
import parley.kernel.steering.Cue;

/**
 * Makes a faulty run shorter and plainer. It leaves out stretches of steps, and forces less in the
 * rest; a step that no longer fits is skipped, and the run is finished in the plainest way.
 */
public final class Shrinker implements Policy {
  /** How many moves it may make in all. */
  private static final long EFFORT = 2_000_000;

  private final Task task;
  private final String kind;
  private final Map<Type, Term> plainest = new HashMap<>();
  private Trace best;
  private long spent;

  private Shrinker(Trace trace, String kind, Task task) {
    this.best = trace;
    this.kind = kind;
    this.task = task;
  }

  /** The story of a run that is no longer than this one, and ends with the same kind of fault. */
  public static Story shrink(Trace trace, String kind, Task task) {
    var shrinker = new Shrinker(trace, kind, task);
    while (shrinker.improve()) {}
    try {
      return Story.of(shrinker.best, task.protocol(), task.model());
    } catch (Story.Misfit e) {
      throw new IllegalStateException("a run that was just played cannot be played again", e);
    }
  }

  private boolean improve() {
    long before = cost(best);
    for (Input input : task.protocol().inputs()) {
      if (!task.inputs().containsKey(input.name())) {
        var inputs = new TreeMap<>(best.inputs());
        inputs.put(input.name(), plainest(input.type()));
        attempt(inputs, best.steps());
      }
    }
    for (int length = best.steps().size(); length > 0; length /= 2) {
      for (int from = 0; from < best.steps().size() && mayGoOn(); ) {
        var steps = new ArrayList<>(best.steps());
        steps.subList(from, Math.min(from + length, steps.size())).clear();
        from += attempt(best.inputs(), steps) ? 0 : length;
      }
    }
    for (int i = 0; i < best.steps().size() && mayGoOn(); i++) {
      var steps = new ArrayList<>(best.steps());
      Step step = steps.get(i);
      steps.set(
          i,
          new Step(step.seat(), step.strand(), step.kind(), null, List.of(), false, List.of(), 0));
      if (!steps.get(i).equals(step)) {
        attempt(best.inputs(), steps);
      }
    }
    return cost(best) < before && mayGoOn();
  }

  private boolean mayGoOn() {
    return spent < EFFORT && task.interruption().get() == null;
  }

  /** Plays some steps as far as they fit, and keeps the run if it is a better one. */
  private boolean attempt(Map<String, Term> inputs, List<Step> steps) {
    var player =
        new Player(task.model().start(inputs), task.cast().size(), new Audience() {}, null);
    for (Step step : steps) {
      if (!player.isSpinning() && player.cue(step, step.kind()) instanceof Cue cue) {
        player.play(
            cue.kind() == Cue.Kind.ANSWER && !fits(step.answer(), cue) ? step(List.of(cue)) : step);
      }
    }
    Ending ending = finish(player, best.steps().size() + 1L);
    spent += player.played().size() + task.cast().size() + (player.isSpinning() ? EFFORT / 4 : 0);
    var trace = new Trace(inputs, player.played(), Trace.ENDS);
    boolean better =
        ending != null && Story.faults(ending).contains(kind) && cost(trace) < cost(best);
    best = better ? trace : best;
    return better;
  }

  private boolean fits(@Nullable Term answer, Cue cue) {
    try {
      return answer != null
          && Objects.requireNonNull(cue.decision())
              .type()
              .admit(answer, task.protocol().vocabulary())
              .equals(answer);
    } catch (KindException otherQuestion) {
      return false;
    }
  }

  /** A move costs more than all the values of a usual run together. */
  private long cost(Trace trace) {
    long cost = trace.inputs().values().stream().mapToLong(this::cost).sum();
    for (Step step : trace.steps()) {
      cost +=
          1_000_000
              + (step.needsTimer() ? 10_000 : 0)
              + (step.answer() instanceof Term answer ? cost(answer) : 0);
    }
    return cost;
  }

  private long cost(Term value) {
    return Math.min(1000, value.toString().length());
  }

  private Term plainest(Type type) {
    return plainest.computeIfAbsent(
        type, _ -> new Witness(task.cast()).real(Unknown.of(type, 0, Unknown.Origin.ANSWER)));
  }

  @Override
  public int pick(int bound) {
    return 0;
  }

  @Override
  public Step step(List<Cue> cues) {
    Cue cue = cues.getFirst();
    return Step.of(
        cue,
        cue.kind() == Cue.Kind.ANSWER
            ? plainest(Objects.requireNonNull(cue.decision()).type())
            : null);
  }
}

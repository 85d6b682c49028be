package parley.checker.sampling;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import parley.checker.search.Limit;
import parley.checker.search.Search;
import parley.checker.search.Task;
import parley.checker.trace.Audience;
import parley.checker.trace.Player;
import parley.checker.trace.Story;
import parley.checker.trace.Trace;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Status;
import parley.kernel.Term;

/** Plays many seeded runs in virtual time. The same seed gives the same result on any machine. */
public final class Simulator {
  /** How many runs are played side by side before their results are looked at. */
  private static final int BLOCK = 32;

  /** How many messages a run may send between two looks at the time and the heap. */
  private static final int LETTERS = 10_000;

  /** After so many runs that could not be finished, more are not worth their time. */
  private static final int UNFINISHED = 8;

  /**
   * What came of the runs.
   *
   * @param runs how many were played
   * @param moves how many moves they made
   * @param faults by kind, a shrunk run that shows the fault
   * @param trouble why some run was not finished, or not all were played
   * @param reached the operations that some run started
   */
  public record Result(
      long runs,
      long moves,
      SequencedMap<String, Story> faults,
      @Nullable Diagnostic trouble,
      BitSet reached) {}

  private record Run(int moves, @Nullable Trace faulty, @Nullable Ending ending, BitSet reached) {}

  private final Task task;
  private final long seed;
  private final List<Term> constants;
  private final long longest;
  private volatile @Nullable Diagnostic interruption;

  private Simulator(Task task, long seed) {
    this.task = task;
    this.seed = seed;
    this.constants = task.model().constants();
    this.longest =
        Math.min(task.limit(Limit.STEPS), Integer.MAX_VALUE)
            * Math.ceilDiv(task.cast().size(), 100);
  }

  /** Plays so many runs, or until the goal is met. */
  public static Result run(Task task, long runs, long seed, Search.Goal goal) {
    return new Simulator(task, seed).playAll(runs, goal);
  }

  private Result playAll(long wanted, Search.Goal goal) {
    var faults = new LinkedHashMap<String, Story>();
    var reached = new BitSet();
    Diagnostic trouble = null;
    long runs = 0;
    long moves = 0;
    int unfinished = 0;
    while (runs < wanted && unfinished < UNFINISHED && !goal.isMetBy(faults.keySet())) {
      // The blocks start small, so that a fault in the first run does not wait for many long ones.
      long end = Math.min(wanted, runs + Math.clamp(runs, 2, BLOCK));
      for (Optional<Run> played :
          LongStream.range(runs, end).parallel().mapToObj(this::play).toList()) {
        if (played.isEmpty()) {
          return new Result(runs, moves, faults, interruption, reached);
        } else if (goal.isMetBy(faults.keySet())) {
          break;
        }
        Run run = played.get();
        runs++;
        moves += run.moves;
        reached.or(run.reached);
        if (run.ending == null || run.ending.status() == Status.ERROR) {
          unfinished++;
          trouble =
              run.ending == null ? task.met(Limit.STEPS) : run.ending.diagnostics().getFirst();
        } else if (run.faulty instanceof Trace trace) {
          Story.faults(run.ending)
              .forEach(
                  kind -> faults.computeIfAbsent(kind, _ -> Shrinker.shrink(trace, kind, task)));
        }
      }
      goal.progress(runs);
    }
    return new Result(runs, moves, faults, trouble, reached);
  }

  /** One run, unless work has to stop. */
  private Optional<Run> play(long number) {
    var chance = new Chance(seed, number, task.protocol(), constants);
    var reached = new BitSet();
    var audience =
        new Audience() {
          @Override
          public void reached(int operation) {
            reached.set(operation);
          }
        };
    try {
      Map<String, Term> inputs = chance.inputs(task.inputs());
      var player = new Player(task.model().start(inputs), task.cast().size(), audience, chance);
      Ending ending = null;
      for (long moves = 0; ending == null && moves < longest && !player.isSpinning(); ) {
        if (task.interruption().get() instanceof Diagnostic reason) {
          interruption = reason;
          return Optional.empty();
        }
        // One move may send a message to the whole cast.
        moves = Math.min(longest, moves + Math.ceilDiv(LETTERS, task.cast().size()));
        ending = chance.finish(player, moves);
      }
      boolean faulty = ending != null && !Story.faults(ending).isEmpty();
      return Optional.of(
          new Run(
              player.played().size(),
              faulty ? new Trace(inputs, player.played(), Trace.ENDS) : null,
              ending,
              reached));
    } catch (KindException | LimitException noValue) {
      var reason =
          new Diagnostic(
              Diagnostic.ERROR, null, "no value could be made up: " + noValue.getMessage());
      return Optional.of(new Run(0, null, Ending.of(Status.ERROR, reason), reached));
    }
  }
}

package parley.checker.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Step;
import parley.checker.trace.Story;
import parley.checker.trace.Trace;
import parley.checker.values.Fact;
import parley.checker.values.Facts;
import parley.checker.values.Witness;
import parley.kernel.Cast;
import parley.kernel.Ending;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Term;

/**
 * Turns a path through stored states into a real run. It undoes the renaming at each step, gathers
 * the tests on unknowns, finds values that pass them, and plays the result from the start.
 */
final class Retracer {
  private final Space space;
  private final Store store;
  private final Mover mover;
  private final Cast cast;
  private final List<Step> steps = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();
  private final Map<String, Term> inputs = new TreeMap<>();

  /**
   * For the present stored state, the real seat of each seat and the real number of each unknown.
   */
  private int[] seats;

  private Map<Integer, Integer> numbers = new HashMap<>();
  private int unknowns;
  private boolean matched;

  private Retracer(Space space, Store store, Mover mover) {
    this.space = space;
    this.store = store;
    this.mover = mover;
    this.cast = space.task.cast();
    this.seats = IntStream.range(0, space.seats).toArray();
  }

  /**
   * The run that follows a path and then meets a fault of a kind, or null if there is no real one.
   */
  static @Nullable Story toFault(
      List<Integer> path, String kind, Space space, Store store, Mover mover) {
    var retracer = new Retracer(space, store, mover);
    retracer.begin(path);
    retracer.match(path.getLast(), null, kind);
    return retracer.story(Trace.ENDS) instanceof Story story
            && Story.faults(story.ending()).contains(kind)
        ? story
        : null;
  }

  /** The run that follows a path and then goes round a loop, or null if there is no real one. */
  static @Nullable Story round(
      List<Integer> path, List<Integer> loop, Space space, Store store, Mover mover) {
    var retracer = new Retracer(space, store, mover);
    retracer.begin(path);
    int start = retracer.steps.size() - (retracer.isHeld() ? 1 : 0);
    retracer.follow(path.getLast(), loop);
    return retracer.story(Math.min(start, retracer.steps.size() - 1));
  }

  private int[] state(int number) {
    int[] state = new int[space.width];
    store.read(number, state);
    return state;
  }

  private void begin(List<Integer> path) {
    int[] first = state(path.getFirst());
    mover.open((given, state) -> {
      if (!matched && Arrays.equals(state, first)) {
        matched = true;
        new TreeMap<>(given).forEach((name, value) -> inputs.put(name, real(value)));
        rename();
      }
    });
    follow(path.getFirst(), path.subList(1, path.size()));
  }

  private void follow(int start, List<Integer> rest) {
    int from = start;
    for (int to : rest) {
      match(from, state(to), null);
      from = to;
    }
  }

  /** Takes the first move that leads from a state to another, or to a kind of fault. */
  private void match(int from, int @Nullable [] target, @Nullable String kind) {
    int[] state = state(from);
    matched = false;
    var sink =
        new Mover.Sink() {
          @Override
          public void reached(int[] next, Move move, @Nullable Piece ruled) {
            if (!matched && Arrays.equals(next, target)) {
              take(move, ruled);
              rename();
            }
          }

          @Override
          public void stopped(Ending ending, Move move, @Nullable Piece ruled) {
            if (!matched && kind != null && Story.faults(ending).contains(kind)) {
              take(move, ruled);
            }
          }
        };
    List<Part> parts = space.parts(state);
    boolean held = parts.stream().anyMatch(part -> part.holder != Part.FREE);
    parts.stream()
        .filter(part -> !held || part.holder != Part.FREE)
        .flatMap(part -> Stream.of(space.moves(part, Space.NOBODY).all))
        .filter(move -> space.strategy.timers() || !move.needsTimer)
        .sorted(
            Comparator.<Move, Boolean>comparing(move -> move.lastResort)
                .thenComparing(move -> move.needsTimer))
        .takeWhile(_ -> !matched)
        .forEach(move -> mover.make(move.step.seat(), move, state, sink));
  }

  private boolean isHeld() {
    return !steps.isEmpty() && steps.getLast().rounds() > 0;
  }

  private void take(Move move, @Nullable Piece ruled) {
    matched = true;
    Step step = move.step.map(seat -> seats[seat], this::real);
    Stream.of(move.assumed, ruled)
        .filter(Objects::nonNull)
        .forEach(
            tests -> Facts.of(tests.term).list().forEach(fact -> facts.add(fact.map(this::real))));
    if (isHeld()) {
      steps.add(steps.removeLast().then(step));
    } else if (!move.stays) {
      steps.add(step);
    }
  }

  private Term real(Term term) {
    return Renamer.rename(term, seats, this::real, cast);
  }

  private int real(int number) {
    return numbers.computeIfAbsent(number, _ -> unknowns++);
  }

  /** Follows the renaming that has just put a state into its stored form. */
  private void rename() {
    int[] moved = new int[seats.length];
    for (int seat = 0; seat < seats.length; seat++) {
      moved[mover.canon.seats[seat]] = seats[seat];
    }
    var renumbered = new HashMap<Integer, Integer>();
    mover.canon.numbers.forEach((old, number) -> renumbered.put(number, real(old)));
    seats = moved;
    numbers = renumbered;
  }

  private @Nullable Story story(int loop) {
    var tested = new HashSet<Term>();
    facts.forEach(fact -> tested.addAll(fact.roots()));
    List<Term> readings =
        steps.stream().flatMap(step -> step.clock().stream()).filter(tested::contains).toList();
    for (int i = 0; i < readings.size(); i++) {
      facts.add(
          new Fact(
              i == 0 ? Int.of(0) : readings.get(i - 1), readings.get(i), Fact.LESS | Fact.EQUAL));
    }
    if (!(Witness.of(facts, cast) instanceof Witness witness)) {
      return null;
    }
    // A property may have forgotten a value, and then takes it to differ from all that follow.
    witness.avoid(space.model.constants());
    try {
      inputs.replaceAll((_, value) -> witness.real(value));
      // A reading that no test looks at may stay where the clock stands.
      Set<Term> idle =
          steps.stream()
              .flatMap(step -> step.clock().stream())
              .filter(it -> !tested.contains(it))
              .collect(Collectors.toSet());
      List<Step> real =
          steps.stream()
              .map(step ->
                  step.map(
                      seat -> seat,
                      value -> idle.contains(value) ? Int.of(0) : witness.real(value)))
              .toList();
      return Story.of(new Trace(inputs, real, loop), space.task.protocol(), space.model);
    } catch (Story.Misfit | KindException | LimitException notReal) {
      return null;
    }
  }
}

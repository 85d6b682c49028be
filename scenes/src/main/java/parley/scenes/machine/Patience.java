package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which waits are <i>quiet</i>: an attempt that fails has either consumed a message or done nothing
 * at all. To be parked at such a wait is the same as to be about to try it, so the checker keeps
 * one state for both.
 */
final class Patience {
  private final Set<Park> quiet = new HashSet<>();
  private final Set<Receive> awaited = new HashSet<>();
  private final Set<Receive> patient = new HashSet<>();

  /** Not empty where a receive may be met before the move ends. */
  private final Function<Instruction, BitSet> receivesAhead;

  Patience(Flow flow) {
    for (Instruction at : flow.all) {
      if (at instanceof Park park && firstLooks(park) instanceof List<Receive> looks) {
        quiet.add(park);
        awaited.addAll(looks);
        looks.stream().filter(look -> merelyParks(look, park)).forEach(patient::add);
      }
    }
    List<Instruction> returns =
        flow.all.stream()
            .filter(at -> at instanceof Call call && !call.isJump())
            .flatMap(call -> Flow.exits(call).stream())
            .toList();
    Function<Instruction, List<Instruction>> inMove =
        at -> at instanceof Exit && flow.side(at) == null ? returns : withinMove(at);
    receivesAhead =
        flow.solve(
            inMove,
            (at, sets) -> {
              BitSet any = Flow.union(inMove.apply(at), sets);
              any.set(0, any.get(0) || at instanceof Receive);
              return any;
            });
  }

  /** What may follow an instruction before another strand can run. */
  private static List<Instruction> withinMove(Instruction at) {
    return switch (at) {
      case Ask _, Park _ -> List.of();
      case Send _ -> List.of(Objects.requireNonNull(at.onFail));
      case Call call ->
          Stream.concat(
                  call.targets.entries().stream(), Stream.of(Objects.requireNonNull(at.onFail)))
              .toList();
      default -> Flow.exits(at);
    };
  }

  /** Whether the move that takes a message here may go on to look for another. */
  boolean runsOn(Receive receive) {
    return !receivesAhead.apply(Objects.requireNonNull(receive.next)).isEmpty();
  }

  boolean isQuiet(Park park) {
    return quiet.contains(park);
  }

  /** Whether a receive is one that a quiet wait may begin with. */
  boolean isAwaited(Receive receive) {
    return awaited.contains(receive);
  }

  /** Whether nothing comes of a receive's failure but a wait for its message. */
  boolean isPatient(Receive receive) {
    return patient.contains(receive);
  }

  /** The receives that an attempt may reach with nothing consumed; null if it may do more. */
  private static @Nullable List<Receive> firstLooks(Park park) {
    var looks = new ArrayList<Receive>();
    var seen = new HashSet<Instruction>(Set.of(park));
    var pending = new ArrayDeque<>(Flow.exits(Objects.requireNonNull(park.next)));
    while (!pending.isEmpty()) {
      Instruction at = pending.remove();
      if (!seen.add(at)) {
        continue;
      }
      switch (at) {
        case Attempt attempt when !attempt.begins -> {}
        case Receive receive -> {
          looks.add(receive);
          pending.add(Objects.requireNonNull(receive.onFail));
        }
        case Call call when call.isJump() -> pending.addAll(Flow.exits(at));
        case Compute it when it.builtin != Builtin.DEADLINE && it.builtin != Builtin.RESULT ->
            pending.addAll(Flow.exits(at));
        case Assign _, Copy _, ReadInput _ -> pending.addAll(Flow.exits(at));
        default -> {
          return null;
        }
      }
    }
    return looks;
  }

  private static boolean merelyParks(Receive receive, Park park) {
    Instruction at = receive.onFail;
    while (at instanceof Copy) {
      at = at.next;
    }
    return park.equals(at) && park.deadline == Park.NONE;
  }
}

package parley.scenes.machine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.steering.Outlook;

/**
 * Tells whether the other branches of an agent could ever compete with one of them: for a message
 * that it takes, or to be first with one that it sends. Most fan-outs keep each branch to one
 * partner.
 */
final class Rivalry {
  /**
   * What lies ahead of an instruction in its own clause or branch.
   *
   * @param operations the sends and receives
   * @param changed the slots that may lose the values that they have now
   * @param calls whether more lies beyond a call
   */
  private record Horizon(List<Instruction> operations, BitSet changed, boolean calls) {}

  private final Map<Instruction, Horizon> horizons = new HashMap<>();
  private final Prospects prospects;

  Rivalry(Prospects prospects) {
    this.prospects = prospects;
  }

  /** Whether no other strand may ever want a letter. */
  boolean mayTakeAlone(Strand strand, Letter letter) {
    // An unknown may turn out to equal anything, so then only the sender is sure to tell.
    boolean open = Terms.isOpen(letter.body);
    return noRival(
        strand,
        outlook -> (outlook.receives() & letter.channel.bit()) != 0,
        (at, vars) ->
            at instanceof Receive receive
                && receive.channel.equals(letter.channel)
                && (open
                    ? receive.name.bind(letter.from.name(), vars)
                    : receive.bind(letter, vars)));
  }

  /** Whether no other strand may ever send on a channel to any of some agents. */
  boolean maySendAlone(Strand strand, Channel channel, Set<Term> receivers) {
    return noRival(
        strand,
        outlook -> (outlook.sends() & channel.bit()) != 0,
        (at, vars) ->
            at instanceof Send send
                && send.channel.equals(channel)
                && (send.name.known(vars) == null || receivers.contains(send.name.known(vars))));
  }

  private boolean noRival(
      Strand strand,
      Predicate<Outlook> roughly,
      BiPredicate<Instruction, @Nullable Term[]> exactly) {
    List<Strand> others = strand.agent.strands();
    // Those that it branched from go on only after it has ended.
    for (Strand own = strand; others.remove(own) && own instanceof Branch branch; ) {
      own = branch.join.parent;
    }
    for (Strand other : others) {
      if (other.state == Strand.FINISHED || !roughly.test(prospects.outlook(List.of(other)))) {
        continue;
      }
      Horizon horizon =
          other.caller != null || other.at instanceof Join
              ? null
              : horizon(Objects.requireNonNull(other.at));
      if (horizon == null
          || horizon.calls
          || horizon.operations.stream()
              .anyMatch(at -> exactly.test(at, lasting(other.vars, horizon)))) {
        return false;
      }
    }
    return true;
  }

  /** The values that are known, and that will still be there at each operation ahead. */
  private static @Nullable Term[] lasting(@Nullable Term[] vars, Horizon horizon) {
    @Nullable Term[] lasting = vars.clone();
    for (int slot = 0; slot < vars.length; slot++) {
      if (vars[slot] instanceof Term value && (horizon.changed.get(slot) || Terms.isOpen(value))) {
        lasting[slot] = null;
      }
    }
    return lasting;
  }

  private synchronized Horizon horizon(Instruction start) {
    return horizons.computeIfAbsent(
        start,
        _ -> {
          var ahead = new ArrayList<>(List.of(start));
          var seen = new HashSet<>(ahead);
          var changed = new BitSet();
          for (int i = 0; i < ahead.size(); i++) {
            Flow.inClause(ahead.get(i)).stream().filter(seen::add).forEach(ahead::add);
            written(ahead.get(i)).filter(slot -> slot >= 0).forEach(changed::set);
          }
          return new Horizon(
              ahead.stream().filter(at -> at instanceof Send || at instanceof Receive).toList(),
              changed,
              ahead.stream().anyMatch(Call.class::isInstance));
        });
  }

  /** The slots that an instruction may overwrite. A receive only fills those that are free. */
  private static IntStream written(Instruction at) {
    return switch (at) {
      case Ask it -> IntStream.of(it.target);
      case Assign it -> IntStream.of(it.target);
      case Compute it -> IntStream.of(it.target);
      case ReadInput it -> IntStream.of(it.target);
      case SetDeadline it -> IntStream.of(it.target);
      case NextElement it -> IntStream.of(it.item, it.remaining);
      case ParallelFor it -> IntStream.of(it.item, it.collected);
      case Copy it -> IntStream.concat(IntStream.of(it.to), IntStream.of(it.cleared));
      default -> IntStream.empty();
    };
  }
}

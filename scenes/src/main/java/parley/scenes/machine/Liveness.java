package parley.scenes.machine;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which slots may yet be read at each instruction. The others need not be part of a state. */
final class Liveness {
  private final Flow flow;
  private final Function<Instruction, BitSet> live;

  Liveness(Flow flow) {
    this.flow = flow;
    this.live = flow.solve(this::needs, this::before);
  }

  /** The slots of a strand that is about to run an instruction. */
  BitSet at(Instruction instruction) {
    return live.apply(instruction);
  }

  /** The slots of a strand that waits for a call, a fork or a mind to come back. */
  BitSet across(Instruction instruction) {
    var slots = (BitSet) live.apply(Objects.requireNonNull(instruction.next)).clone();
    if (instruction instanceof Ask ask) {
      define(ask.target, List.of(), slots);
    }
    slots.or(live.apply(Objects.requireNonNull(instruction.onFail)));
    return slots;
  }

  /** The slots that the join takes from a branch that has ended. */
  BitSet kept(Fork fork, int branch) {
    return kept(new Flow.Side(fork, branch), live);
  }

  private static BitSet kept(Flow.Side side, Function<Instruction, BitSet> live) {
    var slots = new BitSet();
    switch (side.fork()) {
      case Par par -> {
        IntStream.of(par.bound.get(side.index())).forEach(slots::set);
        slots.and(live.apply(Objects.requireNonNull(par.next)));
      }
      case ParallelFor loop -> read(loop.yielded, slots);
    }
    return slots;
  }

  private List<Instruction> needs(Instruction at) {
    return at instanceof Exit && flow.side(at) instanceof Flow.Side side
        ? Flow.exits(side.fork())
        : Flow.inClause(at);
  }

  private BitSet before(Instruction at, Function<Instruction, BitSet> live) {
    if (at instanceof Exit exit) {
      return exit.succeeded && flow.side(at) instanceof Flow.Side side
          ? kept(side, live)
          : new BitSet();
    }
    boolean jumps = at instanceof Call call && call.isJump();
    BitSet slots =
        jumps ? new BitSet() : (BitSet) live.apply(Objects.requireNonNull(at.next)).clone();
    switch (at) {
      case Ask ask -> define(ask.target, List.of(ask.args), slots);
      case Assign assign -> define(assign.target, List.of(assign.source), slots);
      case Compute compute -> define(compute.target, compute.args(), slots);
      case ReadInput input -> define(input.target, List.of(), slots);
      case SetDeadline deadline -> define(deadline.target, List.of(deadline.when), slots);
      case Call call -> call.args.forEach(arg -> read(arg, slots));
      case Send send -> List.of(send.body, send.name, send.role).forEach(it -> read(it, slots));
      // A pattern reads all its variables, if only to see that they are free.
      case Receive receive -> IntStream.of(receive.slots).forEach(slots::set);
      case Park park when park.deadline != Park.NONE -> slots.set(park.deadline);
      case NextElement head -> {
        slots.clear(head.item);
        slots.set(head.remaining);
      }
      case Copy copy -> {
        var after = (BitSet) slots.clone();
        IntStream.concat(IntStream.of(copy.to), IntStream.of(copy.cleared)).forEach(slots::clear);
        IntStream.range(0, copy.to.length)
            .filter(i -> after.get(copy.to[i]))
            .forEach(i -> slots.set(copy.from[i]));
      }
      case Fork fork -> {
        slots.or(Flow.union(fork.entries(), live));
        read(fork instanceof ParallelFor loop ? loop.list : null, slots);
      }
      default -> {}
    }
    if (at.onFail != null) {
      slots.or(live.apply(at.onFail));
    }
    return slots;
  }

  private static void define(int target, List<Template> sources, BitSet slots) {
    if (target != Ask.NOWHERE) {
      slots.clear(target);
    }
    sources.forEach(source -> read(source, slots));
  }

  private static void read(@Nullable Template term, BitSet slots) {
    if (term != null) {
      term.slots().forEach(slots::set);
    }
  }
}

package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** The instructions of a program, numbered, and the ways between them. */
final class Flow {
  /** A side of a fork. Every element of a parallel {@code for} runs side 0. */
  record Side(Fork fork, int index) {}

  final List<Instruction> all = new ArrayList<>();
  private final Map<Instruction, Integer> numbers = new HashMap<>();
  private final List<Clause> clauses = new ArrayList<>();
  private final Map<Instruction, Side> sides = new HashMap<>();

  Flow(Program program) {
    for (Clause clause : program.clauses) {
      int done = all.size();
      add(Objects.requireNonNull(clause.entry), clause, null);
      for (; done < all.size(); done++) {
        Instruction at = all.get(done);
        Stream.of(at.next, at.onFail)
            .filter(Objects::nonNull)
            .forEach(next -> add(next, clause, sides.get(at)));
        if (at instanceof Fork fork) {
          for (int side = 0; side < fork.entries().size(); side++) {
            add(fork.entries().get(side), clause, new Side(fork, side));
          }
        }
      }
    }
  }

  private void add(Instruction instruction, Clause clause, @Nullable Side side) {
    if (numbers.putIfAbsent(instruction, all.size()) == null) {
      all.add(instruction);
      clauses.add(clause);
      if (side != null) {
        sides.put(instruction, side);
      }
    }
  }

  /** The number of an instruction, or -1 for one that was made while running. */
  int number(Instruction instruction) {
    return numbers.getOrDefault(instruction, -1);
  }

  /** A number that changes if the same text is compiled to other instructions or slots. */
  int fingerprint() {
    return all.stream()
        .map(it -> List.of(it.getClass().getName(), it.span.start(), clause(it).frameSize))
        .toList()
        .hashCode();
  }

  Clause clause(Instruction instruction) {
    return clauses.get(number(instruction));
  }

  /** The innermost side of a fork that an instruction is in, if any. */
  @Nullable Side side(Instruction instruction) {
    return sides.get(instruction);
  }

  /** Where the strand that runs an instruction goes on with the same variables. */
  static List<Instruction> exits(Instruction at) {
    var exits = new ArrayList<Instruction>(2);
    if (at.next != null && !(at instanceof Call call && call.isJump())) {
      exits.add(at.next);
    }
    if (at.onFail != null) {
      exits.add(at.onFail);
    }
    return exits;
  }

  /** Its exits, and the starts of its branches. */
  static List<Instruction> inClause(Instruction at) {
    List<Instruction> onward = exits(at);
    if (at instanceof Fork fork) {
      onward.addAll(fork.entries());
    }
    return onward;
  }

  /**
   * Grows a set for each instruction until none changes.
   *
   * @param needs the instructions from whose sets that of another is worked out
   * @param rule works out the set of an instruction, given the sets so far
   */
  Function<Instruction, BitSet> solve(
      Function<Instruction, List<Instruction>> needs,
      BiFunction<Instruction, Function<Instruction, BitSet>, BitSet> rule) {
    var sets = new HashMap<Instruction, BitSet>();
    var readers = new HashMap<Instruction, List<Instruction>>();
    for (Instruction at : all) {
      sets.put(at, new BitSet());
      needs
          .apply(at)
          .forEach(read -> readers.computeIfAbsent(read, _ -> new ArrayList<>()).add(at));
    }
    Function<Instruction, BitSet> solution = at -> Objects.requireNonNull(sets.get(at));
    for (var stale = new LinkedHashSet<>(all); !stale.isEmpty(); ) {
      Instruction at = stale.removeLast();
      BitSet grown = rule.apply(at, solution);
      if (!grown.equals(sets.put(at, grown))) {
        stale.addAll(readers.getOrDefault(at, List.of()));
      }
    }
    return solution;
  }

  static BitSet union(List<Instruction> instructions, Function<Instruction, BitSet> sets) {
    var union = new BitSet();
    instructions.forEach(each -> union.or(sets.apply(each)));
    return union;
  }

  /** The first operation of each stretch that was not reached, in the order of the file. */
  List<Span> unreached(BitSet reached) {
    var live = new HashSet<Span>();
    reached.stream().mapToObj(all::get).filter(Flow::isWritten).forEach(at -> live.add(at.span));
    var seen = new HashSet<Instruction>();
    var pending = new ArrayDeque<Instruction>();
    new LinkedHashSet<>(clauses)
        .forEach(clause -> pending.add(Objects.requireNonNull(clause.entry)));
    var dead = new ArrayList<Span>();
    while (!pending.isEmpty()) {
      Instruction at = pending.remove();
      if (!seen.add(at)) {
        continue;
      }
      if (isWritten(at) && !live.contains(at.span)) {
        dead.add(at.span);
      } else {
        pending.addAll(inClause(at));
      }
    }
    return dead.stream().distinct().sorted(Comparator.comparingInt(Span::start)).toList();
  }

  private static boolean isWritten(Instruction at) {
    return !(at instanceof Copy
        || at instanceof Exit
        || at instanceof Park
        || at instanceof SetDeadline);
  }
}

package parley.checker.search;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Unknown;
import parley.kernel.steering.Outlook;
import parley.kernel.steering.Topic;

/** A term that is part of a state, with the agents and unknowns in it that may be renamed. */
final class Piece extends Interner.Numbered {
  /** What a piece is. */
  enum Sort {
    AGENT,
    CONTENT,
    GUARDS,
    FACTS
  }

  final Sort sort;
  final Term term;

  /** The interchangeable seats that it names, in the order of their first mention. */
  final int[] seats;

  /** Likewise, the numbers of its unknowns. */
  final int[] unknowns;

  /** A hash that no renaming changes, and that is the same in every process. */
  final long shape;

  /** What lies ahead, if it is an agent's state. */
  @Nullable Outlook outlook;

  /** Its topic, if it is the content of a message. */
  @Nullable Topic topic;

  /** Takes the seat of each agent that is interchangeable, and -1 for any other. */
  Piece(Sort sort, Term term, ToIntFunction<AgentName> seatOf) {
    var named = new LinkedHashMap<Integer, Integer>();
    var open = new LinkedHashMap<Integer, Integer>();
    this.sort = sort;
    this.term = term;
    this.shape = shape(term, seatOf, named, open);
    this.seats = named.keySet().stream().mapToInt(seat -> seat).toArray();
    this.unknowns = open.keySet().stream().mapToInt(number -> number).toArray();
  }

  private static long shape(
      Term term,
      ToIntFunction<AgentName> seatOf,
      Map<Integer, Integer> named,
      Map<Integer, Integer> open) {
    long hash =
        switch (term) {
          case Int number -> number.asLong();
          case AgentName agent when seatOf.applyAsInt(agent) >= 0 ->
              mix(1, named.computeIfAbsent(seatOf.applyAsInt(agent), _ -> named.size()));
          case Unknown it when it.operation() == null ->
              mix(2, open.computeIfAbsent(it.number(), _ -> open.size()));
          case Unknown it -> String.valueOf(it.operation()).hashCode();
          case ListTerm _ -> mix(3, 0);
          case Bool truth -> mix(4, truth.asBoolean() ? 1 : 0);
          case RecordTerm record -> record.asMap().keySet().hashCode();
          case Compound compound -> compound.name().hashCode();
          default -> term.hashCode();
        };
    for (Term part : Terms.parts(term)) {
      hash = mix(hash, shape(part, seatOf, named, open));
    }
    return hash;
  }

  static long mix(long a, long b) {
    long mixed = (Long.rotateLeft(a, 23) + b + 1) * 0x9E3779B97F4A7C15L;
    return (mixed ^ (mixed >>> 31)) * 0xBF58476D1CE4E5B9L;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Piece that
        && shape == that.shape
        && sort == that.sort
        && term.equals(that.term);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(mix(shape, 31L * Arrays.hashCode(seats) + Arrays.hashCode(unknowns)));
  }
}

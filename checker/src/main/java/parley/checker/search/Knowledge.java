package parley.checker.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Choices;
import parley.checker.values.Fact;
import parley.checker.values.Facts;
import parley.kernel.Compound;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Unknown;

/** What a move does to the guards and to the facts about unknowns. Each case is worked out once. */
final class Knowledge {
  /**
   * One way in which the guards can take a send.
   *
   * @param assumed the outcomes of the tests that it needs, if any
   * @param guards the guards afterwards, or null if the send is a breach
   */
  record Ruling(@Nullable Piece assumed, @Nullable Piece guards) {}

  /** The id of the facts after some tests, and whether other values may rule that outcome out. */
  record Learnt(int facts, boolean doubtful) {}

  /** The guards and the facts of a state. */
  record Shared(Piece guards, Piece facts) {}

  private record Pair(int first, int second) {}

  private record Survivors(Shared shared, Set<Integer> unknowns) {}

  private final Space space;
  private final Map<Pair, Optional<Learnt>> assumptions = new ConcurrentHashMap<>();
  private final Map<Pair, List<Ruling>> rulings = new ConcurrentHashMap<>();
  private final Map<Survivors, Shared> remains = new ConcurrentHashMap<>();

  Knowledge(Space space) {
    this.space = space;
  }

  /** Some facts together with more, or null if they cannot all hold. */
  @Nullable Learnt assume(int facts, Piece more) {
    return assumptions
        .computeIfAbsent(new Pair(facts, more.id), _ -> together(space.piece(facts), more))
        .orElse(null);
  }

  private Optional<Learnt> together(Piece known, Piece more) {
    space.charge(1);
    Facts before = Facts.of(known.term);
    List<Fact> tests = Facts.of(more.term).list();
    Facts facts = before;
    for (Fact fact : tests) {
      facts = facts.and(fact);
      if (facts == null) {
        return Optional.empty();
      }
    }
    int id = space.piece(Piece.Sort.FACTS, facts.term()).id;
    return Optional.of(new Learnt(id, id != known.id && !facts.areFreelyReached(before, tests)));
  }

  List<Ruling> rule(int guards, Piece content) {
    return rulings.computeIfAbsent(
        new Pair(guards, content.id), _ -> everyRuling(space.piece(guards), content));
  }

  private List<Ruling> everyRuling(Piece guards, Piece content) {
    var all = new ArrayList<Ruling>();
    var choices = new Choices();
    do {
      var probe = new Probe(space, choices, true, Space.NOBODY);
      Optional<Term> after =
          probe.direct(
              () -> Optional.ofNullable(space.model.guard(guards.term, (Compound) content.term)));
      all.add(
          new Ruling(
              probe.assumed().list().isEmpty()
                  ? null
                  : space.piece(Piece.Sort.FACTS, probe.assumed().term()),
              after.map(term -> space.piece(Piece.Sort.GUARDS, term)).orElse(null)));
      space.charge(1);
    } while (choices.next());
    return all;
  }

  /** What is worth keeping when, of the unknowns that it mentions, the agents have only some. */
  Shared forget(Shared shared, Set<Integer> held) {
    return remains.computeIfAbsent(
        new Survivors(shared, held),
        _ -> {
          space.charge(2);
          Facts facts = Facts.of(shared.facts.term);
          Predicate<Term> gone =
              term ->
                  term instanceof Unknown it
                      && it.operation() == null
                      && !held.contains(it.number())
                      && !facts.equates(it);
          Piece guards =
              space.piece(
                  Piece.Sort.GUARDS,
                  space.model.tidy(shared.guards.term, key -> Terms.any(key, gone)));
          Facts left =
              facts.without(term ->
                  term instanceof Unknown it
                      && it.operation() == null
                      && !held.contains(it.number())
                      && IntStream.of(guards.unknowns).noneMatch(number -> number == it.number()));
          return new Shared(guards, space.piece(Piece.Sort.FACTS, left.term()));
        });
  }
}

package parley.commitments.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.commitments.Machine;
import parley.commitments.RandomMachines;
import parley.kernel.Int;
import parley.kernel.Source;
import parley.kernel.Term;

class StateTest {
  private static final State.Observer DEAF = new State.Observer() {};

  private static Rules rules(String text) {
    return Machine.compile(new Source("m.cm", text)).rules();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "C(a, b, p) & p ; p",
        "CC(a, b, q, p) & p ; p",
        "CC(a, b, q, p) & q ; q & C(a, b, p)",
        "CC(a, b, q, p) & C(a, b, p) ; C(a, b, p)",
        "CC(a, b, q, p) & C(b, a, p) ; CC(a, b, q, p) & C(b, a, p)",
        "CC(a, b, CC(b, a, g, m), g) & m ; m & C(a, b, g)",
        "C(a, b, C(b, a, p)) & CC(b, a, q, p) & q ; q & C(b, a, p)",
        "CC(a, b, C(b, a, p), q) & CC(b, a, C(a, b, q), p) ; CC(a, b, C(b, a, p), q) & CC(b, a, C(a, b, q), p)",
        "CC(a, b, q, p) & released(CC(a, b, q, p)) ; released(C(a, b, p))"
      })
  void figure5_normalisation(String added, String left) {
    assertThat(Rules.show(rules("machine M\nroles a, b\ninitially " + added).start(DEAF).facts()))
        .isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "p ; C(a, b, p) ; true", "p ; CC(a, b, q, p) ; true", "C(a, b, p) ; CC(a, b, q, p) ; true",
        "CC(a, b, q, p) & q ; C(a, b, p) ; true", "CC(a, b, q, p) ; C(a, b, p) ; false",
            "C(a, b, p) ; p ; false",
        "C(a, b, p) ; C(b, a, p) ; false", "f(1) ; C(a, b, f($x)) ; true",
            "p ; open C(a, b, p) ; false",
        "f(1) & g(2) ; f($x) & g($x) ; false", "f(1) & f(2) & g(1) ; not g($x) & f($x) ; true",
            "p ; not (p | q) | r ; false"
      })
  void figure5_whatHolds(String facts, String formula, boolean holds) {
    Rules rules = rules("machine M\nroles a, b\ninitially " + facts + "\ngoal " + formula);
    assertThat(rules.isMetBy(rules.start(DEAF))).isEqualTo(holds);
  }

  private static List<Act> everyAct(Rules rules) {
    return rules.actions().stream()
        .flatMap(it -> Stream.of(1, 2).map(x -> new Act(it, List.of(Int.of(x)))))
        .toList();
  }

  @Test
  void theorem1_monotonicActionsCommute() {
    for (int seed = 0; seed < 2000; seed++) {
      Rules rules = rules(RandomMachines.text(seed, true));
      var random = new Random(seed);
      var acts = new ArrayList<>(everyAct(rules));
      acts.removeIf(_ -> random.nextInt(3) == 0);
      boolean passesOn =
          acts.stream()
              .flatMap(it -> it.action().effects().stream())
              .anyMatch(it -> it instanceof Effect.Close close && close.heir() != null);
      var results = new HashSet<List<?>>();
      for (int order = 0; order < 6; order++) {
        Collections.shuffle(acts, random);
        State state = rules.start(DEAF);
        acts.forEach(act -> Rules.perform(act, state));
        results.add(
            List.of(
                Set.copyOf(state.facts()), passesOn ? Map.of() : Map.copyOf(state.deadlines())));
      }
      assertThat(results).as("seed %d", seed).hasSize(1);
    }
  }

  @Test
  void whatIsNormalisedByWatchingIsNormal() {
    for (int seed = 0; seed < 2000; seed++) {
      Rules rules = rules(RandomMachines.text(seed, false));
      List<Act> acts = everyAct(rules);
      State state = rules.start(DEAF);
      for (int index : new Random(seed).ints(20, 0, acts.size()).toArray()) {
        Rules.perform(acts.get(index), state);
        for (Term fact : state.facts()) {
          if (Commitment.of(fact) instanceof Commitment it) {
            boolean moves =
                it.condition() != null && (state.holds(it.condition()) || state.holds(it.base()));
            assertThat(state.holds(it.what()) || state.isClosed(it) || moves)
                .as("seed %d: %s", seed, fact)
                .isFalse();
          }
        }
      }
    }
  }
}

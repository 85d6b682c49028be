package parley.checker.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import parley.kernel.Cast;
import parley.kernel.Term;
import parley.kernel.Unknown;

/** Remembers what was worked out about facts. The same few tests come up in state after state. */
public final class Reasoner {
  /** An outcome of a test that can hold, and what is known once it does. */
  public record Outcome(int signs, Facts facts) {}

  private record Test(List<Fact> known, Term a, Term b, List<Integer> outcomes) {}

  private final Cast cast;
  private final Map<Test, List<Outcome>> tests = new ConcurrentHashMap<>();
  private final Map<List<Fact>, Boolean> doubts = new ConcurrentHashMap<>();

  /** Makes one that any thread may use. */
  public Reasoner(Cast cast) {
    this.cast = cast;
  }

  /** Those of the outcomes of a test on two values that some facts leave open. */
  public List<Outcome> possible(Facts known, Term a, Term b, List<Integer> outcomes) {
    return tests.computeIfAbsent(
        new Test(known.list(), a, b, outcomes),
        _ -> {
          var possible = new ArrayList<Outcome>();
          for (int signs : outcomes) {
            if (known.and(new Fact(a, b, signs)) instanceof Facts facts) {
              possible.add(new Outcome(signs, facts));
            }
          }
          return possible;
        });
  }

  /** Whether it may be that no real values give the tests of one move these outcomes. */
  public boolean isDoubtful(Facts assumed) {
    return doubts.computeIfAbsent(
        assumed.list(),
        facts -> {
          // That a new stand-in equals what it stands for is no test.
          List<Fact> real =
              facts.stream()
                  .filter(fact ->
                      fact.roots().stream().noneMatch(it -> it.isBlurred() && it.number() < 0))
                  .toList();
          return real.stream().anyMatch(fact -> fact.roots().stream().anyMatch(Unknown::isBlurred))
              || Witness.of(real, cast) == null;
        });
  }

  /** How many answers it remembers. */
  public int size() {
    return tests.size() + doubts.size();
  }
}

package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.checker.search.Limit;
import parley.kernel.Source;
import parley.runtime.Parley;
import parley.scenes.Scene;

class SimulationTest {
  @Test
  void aSoundSceneIsNeverCalledOk() {
    Report report =
        Checker.of(Scenes.CASES.resolve("contract-net.map"), Map.of("bidder", 300)).simulate(20, 1);
    assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(report.summary()).contains("no fault in 20 simulated runs");
  }

  @ParameterizedTest
  @CsvSource({
    "answer-too-early, unread",
    "late-bid, stuck",
    "look-once, failed",
    "lost-binding, unbound",
    "muddled-repair, stuck unbound unread"
  })
  void findsWhatTheSearchFinds(String name, String kinds) throws Exception {
    try (var parley = new Parley()) {
      Report report = Checker.of(Scenes.CASES.resolve(name + ".map")).all().simulate(300, 1);
      assertThat(Scenes.outcome(Scenes.replayed(report, parley))).isEqualTo(kinds);
    }
  }

  @Test
  void aFaultAmongManyAgentsIsShrunkToThoseThatMatter() {
    Scene scene =
        Scene.compile(
            new Source(
                "t.map",
                """
                decision quote() -> 1..100
                require never bid(13) with bid(77)
                ignore bid
                T[{%buyer, %bidder}, {!Buyer, !Bidder: %bidder},
                agent(!Buyer, %buyer) = e
                agent(_, %bidder) = $price = quote() then bid($price) => agent(!Buyer, %buyer)]
                """),
            Map.of("bidder", 200));
    assertThat(Checker.of(scene).simulate(100, 1).faults().getFirst().story().events()).hasSize(3);
  }

  @Test
  void theSameSeedGivesTheSameReport() {
    Checker checker = Checker.of(Scenes.CASES.resolve("fan-out.map"), Map.of("worker", 5));
    assertThat(checker.simulate(200, 7).toString())
        .isEqualTo(checker.simulate(200, 7).toString())
        .isNotEqualTo(checker.simulate(200, 8).toString());
  }

  @Test
  void saysWhatWasNeverReached() {
    Scene scene =
        Scenes.pair(
            "decision guess() -> 1..1000000000",
            "$n = guess() then (eq($n, 123456789) then result(lucky, $n) or e)",
            "e");
    assertThat(Checker.of(scene).simulate(50, 1).warnings())
        .map(warning -> warning.place().text())
        .containsExactly("result(lucky, $n)");
  }

  @Test
  void runsThatDoNotEndAreReportedAndNotRepeatedForLong() {
    Report report =
        Checker.of(Scenes.CASES.resolve("pass-the-ticket.map"))
            .limit(Limit.STEPS, 2000)
            .simulate(1_000_000, 1);
    assertThat(report.gap().toString()).contains("2,000 moves in a run");
    assertThat(report.runs()).isLessThan(200);
  }
}

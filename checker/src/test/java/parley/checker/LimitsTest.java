package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.checker.search.Findings;
import parley.checker.search.Limit;
import parley.checker.search.Search;
import parley.checker.search.Strategy;
import parley.checker.search.Task;
import parley.host.SourceFiles;
import parley.scenes.Scene;

class LimitsTest {
  private static final Scene LARGE =
      Scene.compile(
          SourceFiles.read(Scenes.CASES.resolve("two-phase-commit.map")), Map.of("store", 12));

  private static String gap(Report report) {
    assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(report.warnings()).isEmpty();
    return String.valueOf(report.gap());
  }

  @ParameterizedTest
  @CsvSource({
    "STATES, 1000, '1,000 states'",
    "TIME, 50, 50ms",
    "MEMORY, 2, 2 MB",
    "VALUES, 5, 5 different states",
    "CHOICES, 1, 1 ways"
  })
  void aLimitSaysWhichItIsAndHowToRaiseIt(Limit limit, long value, String amount) {
    assertThat(
            gap(
                Checker.of(LARGE)
                    .unreduced()
                    .limit(limit, value)
                    .limit(Limit.STATES, limit == Limit.STATES ? value : 5_000_000)
                    .check()))
        .contains("the limit of " + amount, "--limit " + limit + "=");
  }

  @Test
  void aLargerMailboxLetsABurstBeProved() {
    Scene burst =
        Scenes.pair(
            "",
            "for $i in range(1, 20) (m($i) => agent(!B, %b))",
            "waitfor (m(20) <= agent(!A, %a)) then for $_i in range(1, 19) (m(_) <= agent(!A, %a))");
    assertThat(gap(Checker.of(burst).check()))
        .contains("16 messages from one sender in a mailbox", "from !A to !B");
    Checker.of(burst).limit(Limit.MAILBOX, 20).check().assertOk();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "agent(0) agent(!A, %a, $n) = more() then agent(add($n, 1)) or e",
        "agent(0) agent(!A, %a, $n) = agent(add($n, 1))",
        "agent([]) agent(!A, %a, $l) = more() then agent(append($l, x)) or e",
        "agent(\"x\") agent(!A, %a, $t) = more() then agent(concat($t, $t)) or e",
        "agent(2) agent(!A, %a, $n) = more() then agent(mul($n, $n)) or e",
        "more() then agent() then e or e",
        "more() then (agent() par e) or e"
      })
  void whatGrowsWithoutBoundEndsWithinTheDefaultLimits(String grower) {
    assertThat(
            gap(Checker.of(Scenes.pair("decision more() -> {yes} or fail", grower, "e")).check()))
        .contains("the limit of")
        .doesNotContain("time=");
  }

  @Test
  void aCheckCanBeStoppedFromOutside() {
    Checker checker = Checker.of(LARGE).unreduced();
    Report report =
        checker
            .progress(states -> {
              if (states > 5000) {
                checker.stop();
              }
            })
            .check();
    assertThat(gap(report)).contains("stopped");
    assertThat(report.states()).isBetween(5000L, 50_000L);
  }

  @Test
  void anInterruptionThatPassesNeverHidesALoop() {
    Scene scene = Scene.compile(SourceFiles.read(Scenes.CASES.resolve("pass-the-ticket.map")));
    var looks = new AtomicInteger();
    for (int moment = 0; moment == 0 || moment <= looks.get(); moment++) {
      int once = moment;
      looks.set(0);
      var task =
          new Task(
              scene,
              scene.model(),
              Map.of(),
              Map.of(),
              () -> looks.getAndIncrement() == once ? Limit.heapMet() : null);
      Findings found = Search.run(task, Strategy.full(task.model(), true), Scenes.EVERYTHING);
      assertThat(found.gap() != null || found.faults().containsKey("endless"))
          .as("at look %d", once)
          .isTrue();
    }
  }

  @Test
  void aCastTooLargeToSearchIsRefusedAtOnce() {
    assertThat(
            gap(
                Checker.of(Scenes.CASES.resolve("contract-net.map"), Map.of("bidder", 10_000))
                    .check()))
        .contains("2,000 agents", "--simulate");
  }

  @Test
  void aFixedInputNarrowsTheProofAndTheVerdictSaysSo() {
    Scene scene = Scenes.pair("input size -> 1..3", "lt(size(), 3)", "e");
    assertThat(Checker.of(scene).check().faults().getFirst().steps())
        .containsExactly("given size = 3");
    assertThat(Checker.of(scene).input("size", 2).check().assertOk().summary())
        .contains("only for size = 2", "cast: %a !A; %b !B", "within the type");
  }
}

package parley.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static parley.scenes.Play.duo;
import static parley.scenes.Play.solo;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Source;
import parley.kernel.Status;

class WaitingTest {
  private static final String NEVER = "waitfor (never() <= agent(_, _))";

  private static String sleep(String time) {
    return NEVER + " timeout " + time + " (e) then ";
  }

  @Test
  void aStuckSceneSaysWhoWaitsForWhat() {
    var play =
        Play.of(
            duo(
                "$n = 4 then waitfor (a($n, $_m) <= agent(!B, %b) then c() <= agent(_, _) or b() <= agent(_, _)) timeout (e)",
                "e"));
    assertThat(play.report())
        .isEqualTo(
            "t.map:1:51: stuck: !A waits for a(4, $_m) from !B, who has finished, or b() from anyone");
  }

  @Test
  void aStuckCrowdGetsAShortReport() {
    var scene =
        Scene.compile(
            new Source("t.map", "T[{%a}, {!A: %a}, agent(_, %a) = " + NEVER + "]"),
            Map.of("a", 10_000));
    assertThat(new Play(scene, 1000, null).report().lines())
        .hasSize(4)
        .last()
        .isEqualTo("stuck: and 9,997 more");
  }

  @Test
  void anAttemptThatConsumesAndFailsIsRepeatedAtOnceWithItsBindingsUndone() {
    var play =
        Play.of(
            solo(
                "for $x in [1, 2, 3] m($x) => agent(!A, _) then waitfor (m($n) <= agent(_, _) then eq($n, 3)) then result(r, $n)"));
    assertThat(play.results()).isEqualTo("{r=3}");
  }

  @Test
  void anAttemptIsRepeatedOnceForEachArrivalAndNeverSpins() {
    var play =
        Play.of(
            "ignore nudge, noise "
                + duo(
                    "waitfor (nudge() => agent(!B, _) then go() <= agent(_, _))",
                    sleep("1s")
                        + "noise() => agent(!A, _) then "
                        + sleep("1s")
                        + "go() => agent(!A, _)"));
    assertThat(play.sent)
        .containsExactly("A>B nudge()", "B>A noise()", "A>B nudge()", "B>A go()", "A>B nudge()");
  }

  @Test
  void anOuterAttemptNoticesWhatAnInnerOneConsumed() {
    var play =
        Play.of(
            solo(
                "m(1) => agent(!A, _) then m(2) => agent(!A, _) then waitfor (agent(take))"
                    + " agent(_, %a, take) = waitfor (m($n) <= agent(_, _)) then waitfor e then eq($n, 2)"));
    assertThat(play.status()).isEqualTo(Status.DONE);
  }

  @Test
  void anOuterAttemptInWhichNothingHappenedParks() {
    assertThat(Play.of(solo("waitfor (waitfor e then fail())")).status()).isEqualTo(Status.STUCK);
    assertThat(Play.of(solo("waitfor (e par fail())")).status()).isEqualTo(Status.STUCK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ready()",
        "(e par ready())",
        "agent(poll)",
        "waitfor (ready() or e) then eq(1, 2) or agent(poll)"
      })
  void anAttemptThatAskedAMindBacksOff(String body) {
    var play =
        Play.of(
            solo(
                "waitfor ("
                    + body
                    + ") timeout 1s (result(r, late)) agent(_, %a, poll) = ready()"));
    assertThat(play.asked.stream().distinct())
        .containsExactly(
            "ready()@0", "ready()@20", "ready()@60", "ready()@140", "ready()@300", "ready()@620");
    assertThat(play.now).isEqualTo(1000);
    assertThat(play.results()).isEqualTo("{r=late}");
  }

  @Test
  void aTimeoutCountsFromTheStartOfTheWaitNotFromTheLastAttempt() {
    var play =
        Play.of(
            "ignore noise "
                + duo(
                    NEVER + " timeout 3s (result(r, late))",
                    sleep("2s") + "noise() => agent(!A, _)"));
    assertThat(play.now).isEqualTo(3000);
    assertThat(play.results()).isEqualTo("{r=late}");
  }

  @Test
  void aMessageInTimeWithdrawsTheTimeout() {
    var play =
        Play.of(
            duo(
                "waitfor (m() <= agent(_, _)) timeout 1h (fail()) then " + sleep("2h") + "e",
                sleep("1s") + "m() => agent(!A, _)"));
    assertThat(play.status()).isEqualTo(Status.DONE);
    assertThat(play.now).isEqualTo(7_201_000);
  }

  @Test
  void messagesThatCameInTimeAreTriedBeforeTheTimeoutButAFloodIsNot() {
    String picky = "waitfor (m($n) <= agent(_, _) then %s eq($n, 3)) timeout 0ms (result(r, late))";
    assertThat(
            Play.of(solo("for $x in [1, 2, 3] m($x) => agent(!A, _) then " + picky.formatted("")))
                .results())
        .isEqualTo("{}");
    assertThat(
            Play.of(
                    solo(
                        "m(1) => agent(!A, _) then "
                            + picky.formatted("m(1) => agent(!A, _) then")))
                .results())
        .isEqualTo("{r=late}");
  }

  @Test
  void aDeadlinePassesFromCallToCall() {
    var play =
        Play.of(
            "ignore m "
                + duo(
                    "agent(deadline(5s), 0) agent(_, %a, $d, $n) = waitfor (m() <= agent(_, _) then agent($d, add($n, 1))) timeout until $d (result(r, $n))",
                    "for $_i in [1, 2, 3] (" + sleep("2s") + "m() => agent(!A, _))"));
    assertThat(play.results()).isEqualTo("{r=2}");
  }

  @Test
  void aDurationIsNoDeadline() {
    assertThat(Play.of(solo("$d = 5s then " + NEVER + " timeout until $d (e)")).report())
        .contains("5000 is not a deadline");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeout idle (result(r, quiet))", "timeout (result(r, quiet))"})
  void anIdleTimeoutWaitsForTimersAndMinds(String timeout) {
    var play =
        Play.of(
            duo(NEVER + " " + timeout, sleep("1h") + "(think() or e) then result(other, first)"));
    assertThat(play.results()).isEqualTo("{other=first, r=quiet}");
  }

  @Test
  void idleTimeoutsFireOneAtATime() {
    var play =
        Play.of(
            duo(
                NEVER + " timeout idle (m() => agent(!B, _))",
                "waitfor (m() <= agent(_, _)) timeout idle (fail())"));
    assertThat(play.status()).isEqualTo(Status.DONE);
  }

  @Test
  void aFailingHandlerFailsTheWait() {
    assertThat(Play.of(solo(NEVER + " timeout 1s (fail()) or result(r, caught)")).results())
        .isEqualTo("{r=caught}");
  }

  @Test
  void aLetterThatOneBranchLeavesGoesToTheNext() {
    // The first branch is woken for m(), but by then prefers other().
    var play =
        Play.of(
            solo(
                "waitfor (other() <= agent(_, _) or m() <= agent(_, _)) par waitfor (m() <= agent(_, _))"
                    + " par (m() => agent(!A, _) par other() => agent(!A, _))"));
    assertThat(play.status()).isEqualTo(Status.DONE);
  }

  @Test
  void aBranchWhoseAttemptsShowTriesAgainWhenItsSiblingConsumes() {
    var play =
        Play.of(
            "ignore nudge "
                + duo(
                    "m() => agent(!A, _) then (waitfor (nudge() => agent(!B, _) then fail()) timeout idle (e) par "
                        + sleep("1s")
                        + "m() <= agent(_, _))",
                    "e"));
    assertThat(play.sent).containsExactly("A>A m()", "A>B nudge()", "A>B nudge()");
  }

  @Test
  void aFanOutTakesStepsInProportionToItsWidth() {
    var play =
        Play.of(
            duo(
                "$all = for $i in range(1, 50000) par (waitfor (ready() <= agent($w, _)) then job($i) => agent($w, _)"
                    + " then waitfor (done($i, $r) <= agent($w, _))) yield $r then result(r, [first($all), last($all)])",
                "for $_i in range(1, 50000) ready() => agent(!A, _) then for $i in reverse(range(1, 50000))"
                    + " (waitfor (job($i) <= agent(_, _)) then done($i, mul($i, 2)) => agent(!A, _))"));
    assertThat(play.results()).isEqualTo("{r=[2, 100000]}");
    assertThat(play.steps).isLessThan(50_000 * 30);
  }
}

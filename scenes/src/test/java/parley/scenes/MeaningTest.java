package parley.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static parley.scenes.Play.duo;
import static parley.scenes.Play.solo;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Status;

/** What docs/scenes.md settles beyond the paper, apart from waiting. */
class MeaningTest {
  private static String results(String body) {
    return Play.of(solo(body)).results();
  }

  @Test
  void thenBindsTighterThanOrAndOrThanPar() {
    assertThat(results("fail() then result(a, 1) or result(b, 1) par result(c, 1) or result(d, 1)"))
        .isEqualTo("{b=1, c=1}");
  }

  @Test
  void orUndoesBindingsButNotSendsOrReceives() {
    var play =
        Play.of(
            solo(
                "m(1) => agent(!A, _) then (m($x) <= agent(_, _) then m(2) => agent(!A, _) then fail()"
                    + " or m($x) <= agent(_, _) then result(r, $x))"));
    assertThat(play.results()).isEqualTo("{r=2}");
    assertThat(play.ending.unread()).isZero();
  }

  @Test
  void aVariableBoundOnOneWayOnlyIsFreeOnTheOther() {
    String body =
        "m(2) => agent(!A, _) then (eq(%d, 1) then $x = 1 or e) then (m($x) <= agent(_, _) then result(r, $x) or e)";
    assertThat(results(body.formatted(1))).isEqualTo("{}");
    assertThat(results(body.formatted(0))).isEqualTo("{r=2}");
  }

  @Test
  void anUnboundVariableStopsTheSceneAndNoOrCatchesThat() {
    var play = Play.of(solo("($x = 1 then fail() or result(r, $x)) or e"));
    assertThat(play.report()).isEqualTo("t.map:1:64: unbound: !A uses $x, which has no value");
  }

  @Test
  void aFailedAgentSaysWhichOperationFailedAndWhy() {
    assertThat(Play.of(solo("$x = 5 then (e par lt($x, 3))")).report())
        .endsWith("failed: !A fails, because lt(5, 3) failed");
    assertThat(Play.of(solo("ask()")).report()).endsWith("because ask failed: no");
    assertThat(Play.of(solo("m() => agent(_, %a)")).report())
        .contains("no agent matches agent(_, %a)");
    assertThat(Play.of(solo("$x = 2 then agent($x) agent(_, %a, 1) = e")).report())
        .endsWith("no clause matches agent(2)");
  }

  @Test
  void aJumpDropsTheCallersOr() {
    assertThat(
            results(
                "agent(1) agent(_, %a, 0) = fail() or agent(9) then fail() agent(_, %a, 9) = e"
                    + " agent(_, %a, $n) = agent(sub($n, 1)) or result(caught, $n)"))
        .isEqualTo("failed");
  }

  @Test
  void aCallThatCannotLeadBackKeepsTheCallersOr() {
    assertThat(
            results(
                "agent(try) or result(caught, 1) agent(_, %a, try) = fail() agent(_, %a, other) = agent()"))
        .isEqualTo("{caught=1}");
  }

  @Test
  void aJumpThatMatchesNoClauseFailsWhereItStands() {
    assertThat(results("agent([1]) agent(_, %a, [$n]) = agent($n) or result(caught, $n)"))
        .isEqualTo("{caught=1}");
  }

  @Test
  void aClauseForAnotherAgentIsNotEntered() {
    var play =
        Play.of(
            "T[{%a}, {!A: %a, !B: %a}, agent(_, %a) = agent(1) agent(!A, %a, _) = result(a, self()) agent(_, %a, _) = result(other, self())]");
    assertThat(play.results()).isEqualTo("{a=!A, other=!B}");
  }

  @Test
  void aClauseThatHalfMatchesLeavesNoBindingBehind() {
    assertThat(
            results(
                "m(7) => agent(!A, _) then agent([1, 2]) agent(_, %a, [$_p, 3]) = e"
                    + " agent(_, %a, _) = m($q) <= agent(_, _) then result(r, $q)"))
        .isEqualTo("{r=7}");
  }

  @Test
  void loopsRunInConstantSpace() {
    assertThat(
            results(
                "agent(3000000) agent(_, %a, 0) = result(r, done) agent(_, %a, $n) = waitfor (agent(sub($n, 1)) or e)"))
        .isEqualTo("{r=done}");
  }

  @Test
  void recursionThatIsNoJumpWorksUpToItsLimit() {
    String body =
        "agent(%d) agent(_, %%a, 0) = e agent(_, %%a, $n) = agent(sub($n, 1)) then result(r, $n)";
    assertThat(results(body.formatted(99_000))).isEqualTo("{r=99000}");
    var play = Play.of(solo(body.formatted(101_000)));
    assertThat(play.status()).isEqualTo(Status.ERROR);
    assertThat(play.report()).contains("limit of 100,000");
  }

  @Test
  void forksThatMultiplyMeetALimit() {
    assertThat(Play.of(solo("agent() par agent()")).report())
        .contains("branches", "limit of 1,000,000");
  }

  @Test
  void parRunsBothSidesToTheirEndEvenIfOneFails() {
    assertThat(
            results(
                "(fail() par waitfor (m() <= agent(_, _)) timeout 1s (result(late, 1))) or result(caught, 1)"))
        .isEqualTo("{late=1, caught=1}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "par"})
  void forCollectsInOrderAndKeepsItsBindingsInside(String par) {
    assertThat(
            results(
                "$x = out then $y = out then $all = for $x in [3, 1, 2] "
                    + par
                    + " (waitfor (never() <= agent(_, _)) timeout idle (e) then $y = mul($x, 10)) yield $y then result(r, [$x, $y, $all])"))
        .isEqualTo("{r=[out, out, [30, 10, 20]]}");
    assertThat(results("$all = for $x in [] " + par + " fail() yield $x then result(r, $all)"))
        .isEqualTo("{r=[]}");
    assertThat(Play.of(solo("for $x in 3 " + par + " e")).report()).endsWith("3 is not a list");
  }

  @Test
  void forInOrderStopsAtAFailureAndInParallelDoesNot() {
    String body = "for $x in [a, b, c] %s (ne($x, b) then result($x, 1)) or e";
    assertThat(results(body.formatted(""))).isEqualTo("{a=1}");
    assertThat(results(body.formatted("par"))).isEqualTo("{a=1, c=1}");
  }

  @Test
  void eachRoundOfForMatchesAfresh() {
    assertThat(
            results(
                "for $x in [1, 2] m($x) => agent(!A, _) then $r = for $_i in [a, b] m($v) <= agent(_, _) yield $v then result(r, $r)"))
        .isEqualTo("{r=[1, 2]}");
  }

  @Test
  void messagesLeftOverAreCountedUnlessIgnored() {
    var play =
        Play.of("ignore quiet " + duo("quiet() => agent(!B, _) then loud(1) => agent(!B, _)", "e"));
    assertThat(play.status()).isEqualTo(Status.DONE);
    assertThat(play.ending.unread()).isEqualTo(1);
    assertThat(play.ending.diagnostics().getFirst().notes())
        .contains("!B never took loud(1) from !A");
  }

  @Test
  void anAgentThatSendsInATightLoopStillHearsStop() {
    var play =
        Play.of(
            "ignore tick "
                + duo(
                    "stop() <= agent(_, _) or tick() => agent(!B, _) then agent()",
                    "waitfor (tick() <= agent(_, _)) then stop() => agent(!A, _)"));
    assertThat(play.status()).isEqualTo(Status.DONE);
    assertThat(play.sent).hasSizeLessThan(5);
  }

  @Test
  void aDeclarationHidesABuiltIn() {
    var play =
        Play.of("decision size() -> 1..9 " + solo("$s = size() then result(r, $s)"), (_, _) -> 4);
    assertThat(play.results()).isEqualTo("{r=4}");
  }

  @Test
  void withOtherArgumentsTheNameOfABuiltInIsADecision() {
    String scene = solo("$x = first() then result(r, $x)");
    assertThat(Play.of(scene, (_, _) -> 4).results()).isEqualTo("{r=4}");
    assertThat(Play.compile(scene).warnings().toString())
        .contains("the built-in first takes 1 argument");
  }

  @Test
  void whatAMindSaysNeverBecomesAnAddressOrAPattern() {
    for (String said : List.of("_", "B", "!B", "$x")) {
      var play =
          Play.of(
              duo("$to = who() then (m() => agent($to, _) or result(r, $to))", "e"),
              (_, _) -> said);
      assertThat(play.sent).isEmpty();
      assertThat(play.results()).isEqualTo("{r=\"" + said + "\"}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pay($id) before ship($id)     | pay(1) ship(1) ship(1) |
          pay($id) before ship($id)     | pay(1) ship(2)         | would send ship(2) with no pay(2) before it
          pay($id, _) before ship($id)  | pay(1,5) ship(1)       |
          at most 1 charge($id)         | charge(1) charge(2)    |
          at most 1 charge($id)         | charge(1) charge(1)    | would send charge(1), which makes more than 1 charge(1)
          at most 1 charge(_)           | charge(1) charge(2)    | would send charge(2), which makes more than 1 charge(_)
          at most 0 charge(9)           | charge(1) charge(9)    | would send charge(9), which makes more than 0 charge(9)
          ask($id) leads to answer($id) | ask(1) ask(1) answer(1) |
          ask($id) leads to answer($id) | answer(1) ask(1)       | the scene ends with no answer(1) after ask(1)
          never vote(no) with done(yes) | vote(yes) done(yes)    |
          never vote(no) with done(yes) | vote(no) done(yes)     | would send done(yes) as well as vote(no)
          never win($x) with lose($x)   | lose(1) win(2) win(1)  | would send win(1) as well as lose(1)
          """)
  void propertiesGuardSendsAndCountABroadcastOnce(String property, String sends, String breach) {
    List<String> messages = List.of(sends.split(" ", -1));
    String body =
        messages.stream().map(m -> m + " => agent(_, _)").collect(Collectors.joining(" then "));
    var play =
        Play.of(
            "require "
                + property
                + "\nT[{%a, %b}, {!A, !B: %b, !C: %b}, agent(!A, %a) = "
                + body
                + " agent(_, %b) = e]");
    assertThat(play.status()).isEqualTo(breach == null ? Status.DONE : Status.FAILED);
    boolean stopped = breach != null && breach.startsWith("would");
    assertThat(play.sent).hasSize(2 * (messages.size() - (stopped ? 1 : 0)));
    if (breach != null) {
      assertThat(play.report()).contains("violated", breach);
    }
  }
}

package parley.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static parley.scenes.Play.duo;
import static parley.scenes.Play.solo;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.kernel.Status;

/** The rules of figure 4 in Walton's "Multi-Agent Dialogue Protocols". */
class Figure4Test {
  @Test
  void rule1_anActionIsAnOperation() {
    assertThat(Play.of(solo("result(r, 1)")).results()).isEqualTo("{r=1}");
    assertThat(Play.of(solo("fail()")).status()).isEqualTo(Status.FAILED);
  }

  @Test
  void rule2_thenRunsItsRightInTheStateThatItsLeftLeaves() {
    assertThat(Play.of(solo("$x = 1 then result(r, $x)")).results()).isEqualTo("{r=1}");
    assertThat(Play.of(solo("fail() then result(r, 1) or e")).results()).isEqualTo("{}");
  }

  @Test
  void rule3_orIsItsLeftIfThatSucceeds() {
    assertThat(Play.of(solo("result(left, 1) or result(right, 1)")).results())
        .isEqualTo("{left=1}");
  }

  @Test
  void rule4_orIsItsRightInTheFirstStateIfItsLeftFails() {
    assertThat(Play.of(solo("$x = 1 then ($x = 2 then fail() or result(r, $x))")).results())
        .isEqualTo("{r=1}");
  }

  @Test
  void rule5_parStartsBothSidesInOneStateAndMergesTheirs() {
    assertThat(Play.of(solo("$x = 1 then ($x = 2 par $y = $x) then result(r, [$x, $y])")).results())
        .isEqualTo("{r=[2, 1]}");
  }

  @Test
  void rule6_aCallEntersTheFirstClauseThatUnifiesWithFreshVariables() {
    String scene =
        solo(
            """
            $x = 1 then agent(b, 5) then result(kept, $x)
            agent(_, %a, a, $x) = result(r, wrong)
            agent(_, %a, b, $x) = result(r, $x)
            agent(_, %a, _, _) = result(r, late)
            """);
    assertThat(Play.of(scene).results()).isEqualTo("{r=5, kept=1}");
  }

  @Test
  void rule7_eChangesNothing() {
    var play = Play.of(solo("$x = 1 then e then result(r, $x)"));
    assertThat(play.results()).isEqualTo("{r=1}");
    assertThat(play.sent).isEmpty();
  }

  @Test
  void rule8_aDecisionGetsSubstitutedArgumentsAndBindsItsAnswer() {
    var play =
        Play.of(
            solo("$x = 20 then $v = p($x, k) then result(r, $v)"),
            (_, args) -> args.getFirst().asLong() + 1);
    assertThat(play.asked).containsExactly("p(20, k)@0");
    assertThat(play.results()).isEqualTo("{r=21}");
  }

  @Test
  void rule9_aSendReachesEveryAgentThatUnifies() {
    var play =
        Play.of(
            """
            ignore m
            T[{%a, %b}, {!A: %a, !A2: %a, !B: %b, !C: %b},
            agent(!A, %a) = $x = 1 then m($x) => agent(_, %b) then m(2) => agent(!C, _)
              then m(3) => agent(_, %a) then m(4) => agent(_, _) then (m(5) => agent(!B, %a) or e)
            agent(_, %a) = e
            agent(_, %b) = e]
            """);
    assertThat(play.sent)
        .containsExactly(
            "A>B m(1)", "A>C m(1)", "A>C m(2)", "A>A2 m(3)", "A>A2 m(4)", "A>B m(4)", "A>C m(4)");
  }

  @Test
  void rule10_aReceiveUnifiesSenderAndContentAndRemovesTheMessage() {
    var play =
        Play.of(
            duo(
                "m(1, x) => agent(!B, %b)",
                "waitfor (m($n, x) <= agent($who, $role)) then result(r, [$n, $who, $role])"
                    + " then (m(_, _) <= agent(_, _) or result(gone, true))"));
    assertThat(play.results()).isEqualTo("{r=[1, !A, %a], gone=true}");
  }

  @Test
  void subst_replacesVariablesAndLeavesConstants() {
    assertThat(Play.of(solo("$x = 1 then result(r, [$x, c, {f: [$x]}, !A, %a])")).results())
        .isEqualTo("{r=[1, c, {f: [1]}, !A, %a]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          _             | [1]          | true
          c             | c            | true
          c             | "c"          | false
          $free         | 7            | true
          $one          | 1.0          | true
          $one          | 2            | false
          [$p, $p]      | [3, 3]       | true
          [$p, $p]      | [3, 4]       | false
          [$p]          | [3, 4]       | false
          {b: $p, a: 1} | {a: 1, b: 2} | true
          {a: _}        | {a: 1, b: 2} | false
          add($one, 1)  | 2            | true
          self()        | !A           | true
          """)
  void unify_wildcardsConstantsVariablesAndSequences(
      String pattern, String value, boolean matches) {
    String body =
        "$one = 1 then m(%s) => agent(!A, _) then (m(%s) <= agent(_, _) then result(r, true) or result(r, false))"
            .formatted(value, pattern);
    assertThat(Play.of(solo(body)).results()).isEqualTo("{r=" + matches + "}");
  }
}

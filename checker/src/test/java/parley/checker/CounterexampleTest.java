package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.checker.trace.Story;
import parley.checker.trace.TraceFile;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.runtime.Parley;
import parley.scenes.Scene;

class CounterexampleTest {
  private static Fault fault(Scene scene) {
    return Checker.of(scene).check().faults().getFirst();
  }

  private static Scene three(String a, String b, String c) {
    return Scenes.compile(
        "T[{%a, %b, %c}, {!A, !B, !C},\nagent(!A, %a) = "
            + a
            + "\nagent(!B, %b) = "
            + b
            + "\nagent(!C, %c) = "
            + c
            + "]");
  }

  @Test
  void movesThatHaveNothingToDoWithTheFaultAreLeftOut() {
    Scene scene =
        three(
            "for $i in range(1, 9) (m($i) => agent(!B, %b))",
            "for $_i in range(1, 9) (waitfor (m(_) <= agent(!A, %a)))", "think()");
    assertThat(fault(scene).steps()).containsExactly("1. !C   decides think(): fail (line 4)");
  }

  @Test
  void aFaultThatNeedsOvertakingSaysSo() {
    Scene scene =
        three(
            "m(1) => agent(!C, %c) then go() => agent(!B, %b)",
            "waitfor (go() <= agent(!A, %a)) then m(2) => agent(!C, %c)",
            "waitfor (m($x) <= agent(_, _)) then waitfor (m(_) <= agent(_, _)) then eq($x, 1)");
    assertThat(fault(scene).needs()).containsExactly("one sender to overtake another");
    assertThat(fault(scene).toString()).contains("takes m(2) from !B, which has overtaken another");
  }

  @Test
  void aPlainRaceNeedsNothing() {
    Scene scene =
        three(
            "m(1) => agent(!C, %c)",
            "m(2) => agent(!C, %c)",
            "waitfor (m($x) <= agent(_, _)) then waitfor (m(_) <= agent(_, _)) then eq($x, 1)");
    assertThat(fault(scene).needs()).isEmpty();
  }

  @Test
  void aLongRunIsShownByItsEnds() {
    Scene scene =
        Scenes.pair(
            "",
            "for $i in range(1, 100) (m($i) => agent(!A, %a) then m(_) <= agent(_, _)) then fail()",
            "e");
    assertThat(fault(scene).steps()).hasSize(61).contains("… 40 steps …");
  }

  @Test
  void textInATraceSurvivesItsFile() throws Exception {
    Scene scene =
        Scenes.pair(
            "decision say() -> text\ninput on -> {day: {\"é\\n\"}, n: -2..-1}",
            "$t = say() then $_d = on() then ne($t, \"a \\\"b\\\" // \\\\ \\u2028 }\")",
            "e");
    try (var parley = new Parley()) {
      assertThat(Scenes.kinds(Scenes.replayed(Checker.of(scene).check(), parley)))
          .containsExactly("failed");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {trace: 1            | {trace: 2             | t.trace:2:1: error: this trace is not in format 1
          {trace: 1            | {tarce: 1             | is not a trace
          answer: 1}           | answer: 7}            | is asked quote, and 7 is not a whole number in 1..2
          answer, answer: 1}   | answer}               | the field answer is missing
          move: timeout        | move: dance           | dance is not a kind of move
          move: timeout        | move: fail            | !Manager cannot make this move now
          move: timeout        | move: timeout, at: 1  | a trace has no field at here
          move: timeout}       | move: timeout         | expected
          {agent: !Ann, move:  | {agent: !Cy, move:    | !Cy is not in the cast
          {agent: !Bo, move: a | // a                  | the trace ends before the conversation does
          """)
  void aTraceThatDoesNotFitIsRefusedAtItsLine(String old, String edit, String complaint) {
    Report report = Checker.of(Scenes.CASES.resolve("late-bid.map")).check();
    String text = TraceFile.write(report.faults().getFirst().story().trace(), report.protocol());
    assertThat(text).contains(old);
    assertThatThrownBy(() ->
            new TraceFile(new Source("t.trace", text.replace(old, edit))).story(report.protocol()))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("t.trace:")
        .hasMessageContaining(complaint);
  }

  @Test
  void aTraceIsReadAsPeopleSaveIt() {
    Report report = Checker.of(Scenes.CASES.resolve("late-bid.map")).check();
    Story story = report.faults().getFirst().story();
    String saved =
        "\uFEFF" + TraceFile.write(story.trace(), report.protocol()).replace("\n", "  \r\n\r\n  ");
    assertThat(new TraceFile(new Source("t.trace", saved)).story(report.protocol()).events())
        .isEqualTo(story.events());
  }
}

package parley.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static parley.scenes.Play.duo;
import static parley.scenes.Play.solo;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.KindException;
import parley.kernel.Source;
import parley.kernel.Status;

/**
 * Built-ins at their edges, and types. docs/built-ins.md has the plain cases, and is tested too.
 */
class ValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add(9223372036854775807, 1)        | 9223372036854775808
          sub(-9223372036854775808, 1)       | -9223372036854775809
          sub(add(9223372036854775807, 1), 1) | 9223372036854775807
          mul(4294967296, 4294967296)        | 18446744073709551616
          add(0.1, 0.2, 0.7)                 | 1
          div(1, 3)                          | 0.3333333333333333333333333333333333
          mod(-7, 3)                         | 2
          mod(7.5, 2)                        | 1.5
          round(-2.5)                        | -3
          floor(-2.5)                        | -3
          lt(2, 10.5)                        | true
          lt([1, b], [1, c])                 | true
          lt(deadline(1s), deadline(2s))     | true
          size("a😀é")                       | 3
          slice("a😀b", 1, 99)               | "😀b"
          concat("n", 1, !A, yes)            | "n1Ayes"
          range(3, 2)                        | []
          size(range(9223372036854775806, 9223372036854775807)) | 2
          split(",a,", ",")                  | ["", "a", ""]
          get(put({}, !A, 1), "A")           | 1
          upper("iß")                        | "ISS"
          div(1, 0)                          | fails
          mod(1, 0)                          | fails
          nth([a], -1)                       | fails
          nth([a], 4294967296)               | fails
          rest([])                           | fails
          add(1, first([]))                  | fails
          eq(a, "a")                         | fails
          add("1", 1)                        | stops: "1" is not a number
          gt("5000", 100)                    | stops: "5000" and 100 have no order
          get([1], a)                        | stops: [1] is not a record
          count([1])                         | stops: [1] is not a role
          deadline(-1)                       | stops: a duration must lie between 0 and 36500d
          range(1, 100000000000)             | stops: a value is larger than the limit of 32 MB
          mul(1e999, 1e999)                  | stops: a number is longer than the limit of 1,000 digits
          """)
  void builtIns(String call, String expected) {
    var play = Play.of(solo("$v = " + call + " then result(r, $v) or e"));
    if (expected.startsWith("stops: ")) {
      assertThat(play.report()).endsWith("!A cannot go on: " + expected.substring(7));
    } else {
      assertThat(play.results())
          .isEqualTo(expected.equals("fails") ? "{}" : "{r=" + expected + "}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"{}|put($x, $n, $n)", "[]|append($x, $n)", "[]|concat($x, [$n])"})
  void buildingALargeValuePieceByPieceTakesLinearWork(String empty, String bigger) {
    var play =
        Play.of(
            solo(
                "agent(300000, "
                    + empty
                    + ") agent(_, %a, 0, $x) = result(r, size($x)) agent(_, %a, $n, $x) = agent(sub($n, 1), "
                    + bigger
                    + ")"));
    assertThat(play.results()).isEqualTo("{r=300000}");
    assertThat(play.steps).isLessThan(300_000 * 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[$x]", "[$x, $x]", "concat($x, $x)", "{a: $x}", "join([$x, $x], $x)"})
  void aValueThatKeepsGrowingMeetsALimit(String bigger) {
    var play = Play.of(solo("agent(\"x\") agent(_, %a, $x) = agent(" + bigger + ")"));
    assertThat(play.status()).isEqualTo(Status.ERROR);
    assertThat(play.report()).contains("than the limit of");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text                  | "known"            | "known"
          text                  | 1                  | no: 1 is not text
          text                  | null               | no: null is not text
          number                | "1"                | no: "1" is not a number
          boolean               | "true"             | no: "true" is not true or false
          any                   | ["known", "A", "both"] | [known, "A", "both"]
          %a                    | "A"                | !A
          %a                    | "B"                | no: "B" is not the name of a %a
          -1..3                 | 3.0                | 3
          1..3                  | 1.5                | no: 1.5 is not a whole number in 1..3
          1..3                  | 4                  | no: 4 is not a whole number in 1..3
          {yes, 2, "a b"}       | "yes"              | yes
          {yes, 2, "a b"}       | "Yes"              | no: "Yes" is not one of {yes, 2, "a b"}
          [{x}; 1..2]           | []                 | no: the list has 0 elements, and must have 1 to 2
          [{k: {x, y}}]         | [{k: "y"}]         | [{k: y}]
          [{k: {x, y}}]         | [{k: x}, {k: z}]   | no: in element 2, in the field k, z is not one of {x, y}
          {k: any, n: number}   | {k: 1}             | no: the field n is missing
          {k: any}              | {k: 1, extra: 2}   | no: the field extra is not in {k: any}
          """)
  void typesAdmitAndShapeValues(String type, String value, String expected) {
    Scene scene =
        Play.compile("input it -> " + type + "\n" + duo("result(known, [both, \"both\"])", "e"));
    String actual;
    try {
      actual =
          scene
              .inputs()
              .getFirst()
              .type()
              .admit(Scene.value(new Source("", value)), scene.vocabulary())
              .toString();
    } catch (KindException e) {
      actual = "no: " + e.getMessage();
    }
    assertThat(actual).isEqualTo(expected);
  }
}

package parley.commitments.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.commitments.Machine;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.Source;

class ParserTest {
  private static Machine compile(String text) {
    return Machine.compile(new Source("m.cm", text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      value = {
        "go(byer) => p ; 3:4 ; did you mean buyer",
        "go(buyer) => ; 3:13 ; expected a fact",
        "go(buyer) => p, q ; 3:15 ; join facts with &",
        "go(buyer) => not p ; 3:14 ; deletes a fact with `-`",
        "go(buyer) => p | q ; 3:16 ; expected the end of the line",
        "go(buyer) => C(buyer, seller) ; 3:14 ; C(debtor, creditor, fact)",
        "go(buyer) => C(buyer, seller, p & q) ; 3:14 ; one commitment for each",
        "go(buyer) : f($x) => g($x) ; 3:22 ; make it a parameter",
        "go(buyer, $x) => C($x, buyer, p) ; 3:18 ; $who: role",
        "go(buyer, $x, $x) => p ; 3:15 ; twice",
        "go(buyer, $x: 3..1) => p ; 3:15 ; a range",
        "go(buyer) => p within 3d ; 3:14 ; only a commitment",
        "go(buyer) => C(buyer, seller, p) within 3y ; 3:41 ; not a duration",
        "go(buyer) => release C(buyer, seller, p) ; 3:22 ; only its creditor",
        "go(buyer) => cancel p ; 3:21 ; no commitment",
        "done(buyer) => p ; 3:1 ; cannot be named done",
        "let x = C(buyer, seller, x) ; 3:26 ; through itself",
        "let x = f($y) ; 3:11 ; no parameter",
        "let x = p & q ; 3:11 ; names one fact",
        "turns orderd ; 3:7 ; did you mean ordered",
        "gaol p ; 3:1 ; did you mean goal",
        "roles x ; 3:1 ; given twice"
      })
  void aMistakeIsNamedWithItsPlace(String line, String place, String cause) {
    assertThatThrownBy(() -> compile("machine M\nroles buyer, seller\n" + line))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("m.cm:" + place + ": error")
        .hasMessageContaining(cause);
  }

  @Test
  void aFileMayBeLaidOutAndSavedInAnyWay() {
    Machine machine =
        compile(
            "\uFEFF// é\r\nmachine Cafe\u0301\r\n\r\ngoal cancelled\r\ncancel(büyer) :\u00A0open &\r\n  not owed // x\r\n  => cancel\r\n  & -open & cancelled\r\nlet owed = C(büyer, b, p)\r\nroles büyer,\r\n b\r\ninitially open & p");
    assertThat(machine.name()).isEqualTo("Café");
    assertThat(machine.rules().actions().getFirst().effects()).hasSize(3);
    assertThat(machine.warnings()).isEmpty();
  }

  @Test
  void aFluentThatNothingMakesTrueIsAWarning() {
    assertThat(
            Diagnostic.show(
                compile("machine M\nroles a\ngo(a) => delivered\ngoal deliverd").warnings()))
        .contains("m.cm:4:6: warning: nothing makes deliverd true", "did you mean delivered");
  }

  @Test
  void depthAndSizeAreLimited() {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(i -> "let x%d = f(x%d, x%2$d)\n".formatted(i, i + 1))
            .collect(Collectors.joining());
    for (String text :
        List.of("goal " + "(".repeat(100_000), "goal " + "not ".repeat(100_000), doubling)) {
      assertThatThrownBy(() -> compile("machine M\nroles a\n" + text))
          .hasMessageContaining("past the limit");
    }
  }
}

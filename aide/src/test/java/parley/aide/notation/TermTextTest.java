package parley.aide.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.AgentName;
import parley.kernel.Compound;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

class TermTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "price(apple, 3)",
        "[-1.5, true, null, !Ann, %bidder, ?x]",
        "{a: [], \"b c\": f()}",
        "'it\\'s a) trap'('true', \"\\\"\\n\\u0000\")",
        "été(größe)"
      })
  void whatIsWrittenIsReadBack(String text) {
    assertThat(TermText.write(TermText.read(text, false))).isEqualTo(text);
  }

  @Test
  void anySpellingStaysOneValue() {
    var random = new Random(1);
    String odd = "a'\"\\(),[]{}: \n\r\0\u202e1.-?!é";
    for (int i = 0; i < 5000; i++) {
      String text =
          random
              .ints(random.nextInt(6), 0, odd.length())
              .mapToObj(n -> odd.substring(n, n + 1))
              .collect(Collectors.joining());
      Term term =
          new Compound(
              new Symbol(text),
              (ListTerm)
                  Term.of(List.of(new Symbol(text), text, new AgentName(text), Map.of(text, 1))));
      assertThat(TermText.read(TermText.write(term), false)).isEqualTo(term);
      assertThat(TermText.write(term)).doesNotContain("\n", "\0");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"hello world", "007", "f(a", "Hello.", "1.", "", "a, b", "1e99999", "\"\\q\""})
  void whatSpellsNoTermIsText(String text) {
    assertThat(TermText.readOrText(text, false)).isEqualTo(new Text(text));
  }

  @Test
  void aCapitalIsAVariableOnlyInAPattern() {
    assertThat(TermText.read("f(X, _, 'Y').", true)).hasToString("f(?X, ?, Y)");
    assertThat(TermText.read("f(X, _, 'Y').", false)).hasToString("f(X, _, Y)");
  }

  @Test
  void depthIsLimited() {
    assertThatThrownBy(() -> TermText.read("[".repeat(100_000), false))
        .isInstanceOf(LimitException.class);
    assertThatThrownBy(() -> Lisp.read("(".repeat(100_000), false))
        .isInstanceOf(LimitException.class);
  }
}

package parley.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticTest {
  private static Diagnostic at(String text, String marked) {
    var source = new Source("a.map", text);
    int start = source.text().indexOf(marked);
    return new Diagnostic("error", source.span(start, start + marked.length()), "wrong");
  }

  @Test
  void showsThePlaceTheLineAndAHint() {
    assertThat(at("\uFEFFone\r\n\r\n  two three\r\n", "three").hint("mend it"))
        .hasToString(
            """
            a.map:3:7: error: wrong
                3 |   two three
                  |       ^^^^^
              hint: mend it\
            """);
  }

  @Test
  void caretsLineUpUnderTabsAndWideCharacters() {
    assertThat(at("\t医者 患者", "患者").toString().lines())
        .containsExactly("a.map:1:5: error: wrong", "    1 |     医者 患者", "      |          ^^^^");
  }

  @Test
  void aHugeLineIsShownOnlyAroundThePlace() {
    String shown = at("x".repeat(100_000) + "here" + "y".repeat(100_000), "here").toString();
    assertThat(shown).hasSizeLessThan(500).contains("a.map:1:100001", "xhere", "^^^^");
  }

  @Test
  void suggestsOnlyWhatIsNear() {
    List<String> known = List.of("doctor", "patient");
    assertThat(Spelling.suggest("dcotor", known)).isEqualTo("did you mean doctor?");
    assertThat(Spelling.suggest("PATIENT", known)).isEqualTo("did you mean patient?");
    assertThat(Spelling.suggestOrList("nurse", known)).isEqualTo("the choices are doctor, patient");
  }

  @Test
  void durationsReadAndWriteAlike() {
    for (String written : List.of("0ms", "200ms", "30s", "90s", "5m", "2h", "7d")) {
      assertThat(Durations.show(Durations.parse(written))).isEqualTo(written);
    }
    assertThat(Durations.parse("1.5s")).isEqualTo(1500);
    assertThatThrownBy(() -> Durations.parse("30")).hasMessageContaining("such as 200ms");
    assertThatThrownBy(() -> Durations.parse("99999999999999999999d"))
        .hasMessageContaining("36500d");
  }
}

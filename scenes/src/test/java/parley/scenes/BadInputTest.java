package parley.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static parley.scenes.Play.duo;
import static parley.scenes.Play.solo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.Source;
import parley.kernel.Status;
import parley.scenes.syntax.Problem;

class BadInputTest {
  private static List<Diagnostic> findings(String text) {
    try {
      return Play.compile(text).warnings();
    } catch (BadInputException e) {
      return e.diagnostics();
    }
  }

  /** Each file says, in comments that start with {@code >}, all that is reported about it. */
  @ParameterizedTest
  @EnumSource(Problem.class)
  void eachProblemHasAFileThatProvokesIt(Problem problem) throws IOException {
    String text = Files.readString(Path.of("src/test/resources/problems", problem + ".map"));
    var actual = new ArrayList<String>();
    for (Diagnostic found : findings(text)) {
      actual.add(found.headline().replace("t.map:", ""));
      actual.addAll(found.notes());
    }
    assertThat(actual)
        .anyMatch(line -> line.endsWith("[" + problem + "]"))
        .containsExactlyElementsOf(
            text.lines()
                .filter(line -> line.startsWith("//> "))
                .map(line -> line.substring(4))
                .toList());
  }

  private static final String FOREIGN =
      """
      role %médecin "Première ligne.
      Seconde ligne."
      診察[{%médecin, %患者}, {!Zoë, !أحمد},
      agent(!Zoë, %médecin) = привет("ça va 😀", नमस्ते) => agent(_, %患者) // déjà
      agent(!أحمد, %患者) = waitfor (привет($τι, नमस्ते) <= agent(!Zoë, _)) then result(réponse, $τι)]
      """;

  @Test
  void namesAndTextMayBeInAnyScriptHoweverTheFileWasSaved() {
    for (String saved :
        List.of(
            FOREIGN,
            "\uFEFF" + FOREIGN.replace("\n", "\r\n"),
            FOREIGN.replace("\n", "\r"),
            "\n\n" + FOREIGN.replace(" = ", "\u00a0=\t").strip(),
            FOREIGN.replace("Zoë, _", "Zoe\u0308, _").replace("réponse", "re\u0301ponse"))) {
      assertThat(Play.of(saved).results()).isEqualTo("{réponse=\"ça va 😀\"}");
      Scene scene = Play.compile(saved);
      assertThat(scene.instructions(scene.cast().role(0)))
          .isEqualTo("Première ligne.\nSeconde ligne.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"(|e|)", "waitfor |e|''", "for $x in [] |e|''", "waitfor e timeout idle (|e|)"})
  void nestedOperationsAreRefusedAtTheLimit(String open, String inner, String close) {
    assertThat(Play.of(solo((open + " ").repeat(190) + inner + close.repeat(190))).status())
        .isEqualTo(Status.DONE);
    assertThat(findings(solo((open + " ").repeat(50_000) + inner + close.repeat(50_000))))
        .singleElement()
        .asString()
        .contains("limit of 200 levels");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"[|]", "{a:|}", "abs(|)"})
  void nestedTermsAreRefusedAtTheLimit(String open, String close) {
    for (int depth : List.of(201, 50_000)) {
      assertThat(findings(solo("$x = " + open.repeat(depth) + "1" + close.repeat(depth))))
          .singleElement()
          .asString()
          .contains("limit of 200 levels");
    }
    assertThat(findings("input i -> " + "[".repeat(50_000) + solo("e")).getFirst().message())
        .contains("limit of 200");
  }

  @Test
  void longChainsAreNotNesting() {
    assertThat(
            Play.of(solo("$x = 0" + " then $x = add($x, 1)".repeat(50_000) + " then result(r, $x)"))
                .results())
        .isEqualTo("{r=50000}");
    assertThat(Play.of(solo("fail() or ".repeat(50_000) + "e" + " par e".repeat(50_000))).status())
        .isEqualTo(Status.DONE);
  }

  @Test
  void thirtyThousandClausesInARingCompileAndRun() {
    String clauses =
        IntStream.range(0, 30_000)
            .mapToObj(i -> "agent(_, %a, s" + i + ", $n) = agent(s" + (i + 1) + ", add($n, 1))\n")
            .collect(Collectors.joining());
    assertThat(
            Play.of(
                    solo(
                        "agent(s0, 0)\n"
                            + clauses
                            + "agent(_, %a, s30000, $n) = gt($n, 1) then result(r, $n) or agent()"))
                .results())
        .isEqualTo("{r=30000}");
  }

  @Test
  void aFloodOfErrorsIsCutShort() {
    assertThat(findings("?\n".repeat(1_000_000)))
        .hasSize(21)
        .last()
        .asString()
        .contains("more errors");
  }

  @Test
  void aCastNeedsAKnownRoleThatNoClauseSinglesOut() {
    var source = new Source("t.map", duo("e", "e"));
    assertThatThrownBy(() -> Scene.compile(source, Map.of("c", 2)))
        .hasMessageContaining("has no such role");
    assertThatThrownBy(() -> Scene.compile(source, Map.of("b", 2)))
        .hasMessageContaining("!B is not in this cast");
    assertThatThrownBy(() -> Scene.compile(source, Map.of("b", 2_000_000)))
        .hasMessageContaining("limit of 1,000,000");
  }

  @Test
  void noDamagedFileCrashesTheCompiler() throws IOException {
    var random = new Random(1);
    int refused = 0;
    for (String name : List.of("clinic", "fan-out", "contract-net", "english-auction")) {
      List<String> tokens =
          List.of(
              Files.readString(Path.of("../examples", name + ".map"))
                  .split("(?<=[\\s(),])|(?=[(),])", -1));
      for (int round = 0; round < 2500; round++) {
        var damaged = new ArrayList<>(tokens);
        for (int cuts = 1 + random.nextInt(2); cuts > 0; cuts--) {
          damaged.set(
              random.nextInt(damaged.size()),
              random.nextBoolean() ? "" : tokens.get(random.nextInt(tokens.size())));
        }
        String text =
            String.join(
                "",
                damaged.subList(
                    0, round % 10 == 0 ? random.nextInt(damaged.size()) : damaged.size()));
        refused += Diagnostic.show(findings(text)).contains(" error: ") ? 1 : 0;
      }
    }
    assertThat(refused).isBetween(5000, 9900);
  }
}

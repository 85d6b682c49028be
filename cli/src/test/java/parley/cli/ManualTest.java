package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.checker.Checker;
import parley.host.Languages;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.scenes.Scene;
import parley.scenes.machine.Builtin;
import parley.scenes.syntax.Problem;

/** Runs the examples of the README and of docs/. */
class ManualTest {
  @BeforeAll
  @Timeout(600)
  static void build() throws Exception {
    Shell.build();
  }

  private static List<Path> pages() throws IOException {
    try (var docs = Files.list(Shell.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "protocols/README.md").map(Shell.ROOT::resolve),
              docs.filter(Files::isRegularFile).sorted())
          .toList();
    }
  }

  private static List<MatchResult> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().toList();
  }

  private static List<String> blocks(String language) throws IOException {
    var blocks = new ArrayList<String>();
    for (Path page : pages()) {
      find("(?s)```" + language + "\n(.*?)```", Files.readString(page))
          .forEach(m -> blocks.add(m.group(1)));
    }
    assertThat(blocks).isNotEmpty();
    return blocks;
  }

  private static String page(String name) throws IOException {
    return Files.readString(Shell.ROOT.resolve(name));
  }

  @TestFactory
  Stream<DynamicTest> commandsPrintWhatIsShown() throws IOException {
    return blocks("console").stream()
        .flatMap(block -> find("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)", block).stream())
        .map(m ->
            DynamicTest.dynamicTest(
                m.group(1),
                () ->
                    assertThat(
                            Shell.run(
                                    m.group(1)
                                        .replace("\"$java\" ", "\"$java\" " + Shell.QUICK + " "))
                                .output())
                        .isEqualTo(m.group(2))));
  }

  @Test
  void scenesAreProvedAndRunWithNoWarning() throws Exception {
    var scenes = new ArrayList<>(blocks("scene"));
    for (String name :
        List.of("booking", "clinic", "contract-net", "english-auction", "fan-out", "ping-pong")) {
      scenes.add(page("examples/" + name + ".map"));
    }
    try (var parley = new Parley()) {
      for (String text : scenes) {
        Scene scene = Scene.compile(new Source("docs", text));
        assertThat(scene.warnings()).isEmpty();
        assertThat(Checker.of(scene).check().assertOk().warnings()).isEmpty();
        for (int seed = 0; seed < 20; seed++) {
          assertThat(parley.setUp(scene).random(seed).start().await().diagnostics()).isEmpty();
        }
      }
    }
  }

  @Test
  void machinesAreProved() throws IOException {
    for (String text : blocks("machine")) {
      assertThat(
              Checker.of(Languages.compile(new Source("docs.cm", text), Map.of()))
                  .check()
                  .assertOk()
                  .warnings())
          .isEmpty();
    }
  }

  @Test
  void aMachineIsDrawnWithItsFinalStatesShadedAndARaceWithItsMessagesCrossing() throws Exception {
    String graph = Shell.run("./parley draw examples/machines/netbill.cm --format dot").output();
    assertThat(
            List.of("rounded,filled", "style=rounded", "send").stream()
                .map(it -> find(it, graph).size()))
        .containsExactly(10, 6, 32);
    List<MatchResult> arrows =
        find(
            "(?:plain|soft)\" points=\"([0-9.]+),([0-9.]+) ([0-9.]+),([0-9.]+)\"",
            Shell.run("./parley draw examples/machines/cancel-race.cm --fault").output());
    assertThat(arrows)
        .hasSize(2)
        .allMatch(it -> Double.parseDouble(it.group(4)) > Double.parseDouble(it.group(2)));
  }

  @Test
  void everyBuiltInIsListedAndGivesWhatIsShown() throws Exception {
    List<MatchResult> rows =
        find("(?m)^\\| `((\\w+)\\(.*?)` \\| `?(.*?)`? \\|", page("docs/built-ins.md"));
    assertThat(rows).map(row -> row.group(2)).hasSameElementsAs(Builtin.names());
    try (var parley = new Parley()) {
      for (MatchResult row : rows) {
        String text =
            "T[{%a}, {!A}, agent(!A, %a) = result(r, " + row.group(1) + ") or result(r, fails)]";
        Outcome outcome =
            parley.setUp(Scene.compile(new Source("docs", text))).random(1).start().await();
        assertThat(outcome.result("r")).as(row.group(1)).hasToString(row.group(3));
      }
    }
  }

  @Test
  void thePicturesShownAreTheOnesThatAreDrawn() throws Exception {
    assertThat(Shell.run("./parley draw examples/late-bid.map --fault").output())
        .isEqualTo(page("docs/pictures/late-bid.svg"));
    assertThat(Shell.run("./parley draw examples/late-bid.map").output())
        .isEqualTo(page("docs/pictures/late-bid-roles.svg"));
  }

  @Test
  void theTypesOfMessagesAreAsShown() throws IOException {
    List<MatchResult> rows =
        find("(?m)^\\| `([a-z-]+)` \\| ([0-9]+) \\| `(\\w+)` \\|(.*)\\|", page("docs/syntaxes.md"));
    assertThat(rows).hasSize(20);
    for (MatchResult row : rows) {
      MessageType type = Lattice.BUILT_IN.named(row.group(1));
      assertThat(type.code()).isEqualTo(Long.parseLong(row.group(2)));
      assertThat(type.code() - Long.highestOneBit(type.code()))
          .isEqualTo(Lattice.BUILT_IN.named(row.group(3)).code());
      assertThat(Notation.commas(Lattice.BUILT_IN.responses(type)))
          .isEqualTo(row.group(4).replace("`", "").strip());
    }
  }

  @Test
  void everyStaticProblemIsListed() throws IOException {
    assertThat(page("docs/scenes.md"))
        .contains(Arrays.stream(Problem.values()).map(p -> "`" + p + "`").toList());
  }

  @Test
  void theJavaShownIsTheExampleThatRuns() throws IOException {
    assertThat(blocks("java"))
        .containsExactlyInAnyOrder(
            page("examples/Embed.java"),
            page("examples/Prove.java"),
            page("examples/dialogues/SumOfSquares.java"));
  }

  @Test
  void theSettingsShownApply(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("parley.toml"), blocks("toml").getFirst());
    String run =
        "cp examples/*.map '%1$s' && for s in contract-net fan-out clinic; do ./parley run '%1$s'/$s.map; done"
            .formatted(folder);
    assertThat(Shell.run(run).output())
        .contains("!bidder8", "job(\"moons\")", "in Booking")
        .doesNotContain("error", "warning");
  }

  @Test
  void linksLeadSomewhere() throws IOException {
    for (Path page : pages()) {
      for (MatchResult link : find("\\]\\(([^)#:]+)[)#]", Files.readString(page))) {
        assertThat(page.resolveSibling(link.group(1))).exists();
      }
    }
  }
}

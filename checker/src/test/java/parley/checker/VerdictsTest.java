package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import parley.runtime.Parley;
import parley.scenes.Scene;

/**
 * Small scenes, each with what the checker must say of it. Every fault is played on the runtime.
 */
class VerdictsTest {
  static Stream<Arguments> scenes() throws IOException {
    var scenes = new ArrayList<Arguments>();
    try (var files = Files.list(Path.of("src/test/resources/verdicts"))) {
      for (Path file : files.sorted().toList()) {
        for (String text : Files.readString(file).split("\n(?=// )", -1)) {
          String[] heading = text.lines().findFirst().orElseThrow().substring(3).split(": ", 2);
          scenes.add(Arguments.of(heading[1], heading[0], text));
        }
      }
    }
    return scenes.stream();
  }

  /** Where a scene has no list of agents, its last two lines are what !A and !B do. */
  private static Scene compile(String text) {
    List<String> lines = text.strip().lines().toList();
    return text.contains("T[{")
        ? Scenes.compile(text)
        : Scenes.pair(
            String.join("\n", lines.subList(0, lines.size() - 2)),
            lines.get(lines.size() - 2),
            lines.getLast());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scenes")
  void verdict(String title, String expected, String text) throws Exception {
    try (var parley = new Parley(1, _ -> {})) {
      Report report = Scenes.replayed(Checker.of(compile(text)).all().check(), parley);
      assertThat(Scenes.outcome(report)).as("%s%n%s", title, report).isEqualTo(expected);
    }
  }
}

package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import parley.host.Library;
import parley.kernel.Limits;
import parley.runtime.Parley;
import parley.runtime.Setup;

/** Proves every protocol of the library, with the count of states that its index gives. */
class LibraryTest {
  private static final Path FOLDER = Path.of("../protocols");

  static List<String> names() {
    return Library.names();
  }

  private static List<String> row(String name) throws IOException {
    String row =
        Files.readAllLines(FOLDER.resolve("README.md")).stream()
            .filter(line -> line.startsWith("| [" + name + "]"))
            .findFirst()
            .orElseThrow();
    return Stream.of(row.split("\\|", -1)).map(String::strip).toList();
  }

  @Test
  void theIndexListsEveryFile() throws IOException {
    try (var files = Files.list(FOLDER)) {
      assertThat(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(file -> file.endsWith(".map")))
          .containsExactlyInAnyOrderElementsOf(names().stream().map(name -> name + ".map").toList())
          .hasSizeGreaterThanOrEqualTo(15);
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void isProvedWithNoWarning(String name) throws IOException {
    Report report = Checker.of(Path.of(name)).all().check().assertOk();
    assertThat(report.warnings()).isEmpty();
    assertThat(report.protocol().warnings()).isEmpty();
    assertThat(Limits.show(report.states())).isEqualTo(row(name).get(5));
    if (row(name).get(4).startsWith("`")) {
      Checker.of(Path.of(name), Map.of(row(name).get(4).replace("`", ""), 1)).check().assertOk();
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void runsByNameAndTellsItsMindsWhatToDo(String name) throws InterruptedException {
    try (var parley = new Parley()) {
      Setup setup = parley.load(Path.of(name));
      assertThat(setup.protocol().decisions()).allMatch(decision -> !decision.doc().isEmpty());
      for (int seed = 0; seed < 20; seed++) {
        assertThat(setup.random(seed).start().await().diagnostics()).isEmpty();
      }
    }
  }
}

package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import parley.runtime.Parley;

/** Each case says in its opening comment what the checker must find. */
class CasesTest {
  static Stream<Path> cases() throws IOException {
    try (var files = Files.list(Scenes.CASES)) {
      return files.sorted().toList().stream();
    }
  }

  private static List<String> words(String label, Path file) throws IOException {
    Matcher line = Pattern.compile("(?m)^// " + label + ": (.*)").matcher(Files.readString(file));
    return line.find() ? List.of(line.group(1).split(" ", -1)) : List.of();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void getsItsVerdictWithAndWithoutReductionAndEachTraceReplays(Path file) throws Exception {
    String expected =
        String.join(
            " ",
            Stream.concat(words("expect", file).stream().sorted(), words("warn", file).stream())
                .toList());
    try (var parley = new Parley()) {
      assertThat(Scenes.outcome(Scenes.replayed(Checker.of(file).all().check(), parley)))
          .isEqualTo(expected);
      assertThat(
              Scenes.outcome(Scenes.replayed(Checker.of(file).all().unreduced().check(), parley)))
          .isEqualTo(expected);
    }
  }

  @Test
  void theSearchStopsAtTheFirstFault() {
    assertThat(Scenes.kinds(Checker.of(Scenes.CASES.resolve("muddled-repair.map")).check()))
        .containsExactly("unbound");
  }

  @Test
  void aFailingAssertionTellsTheWholeStory() {
    assertThatThrownBy(() ->
            Checker.of(Scenes.CASES.resolve("late-bid.map"), Map.of("bidder", 1))
                .check()
                .assertOk())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(
            """
            late-bid.map:17:3: stuck: !bidder1 waits for thanks() from !Manager, who has finished
               17 |   waitfor (thanks() <= agent($manager, %manager))
                  |   ^^^^^^^
              how it happens:
                1. !Manager -> !bidder1   cfp() (line 7)
                2. !Manager               times out (line 10) and finishes
                3. !bidder1               decides quote(): 1 (line 15)
                4. !bidder1 -> !Manager   propose(1) (line 16)   never read
              this run needs a timer to fire
            """);
  }

  @ParameterizedTest
  @CsvSource({"two-phase-commit, store, 11, 2736", "contract-net, bidder, 5, 2174"})
  void largeCastsKeepTheirStateCounts(String name, String role, int size, long states) {
    assertThat(
            Checker.of(Scenes.CASES.resolve(name + ".map"), Map.of(role, size))
                .check()
                .assertOk()
                .states())
        .isEqualTo(states);
  }

  @Test
  void theCountOfStatesDoesNotDependOnHowThreadsRun() {
    Checker checker = Checker.of(Scenes.CASES.resolve("english-auction.map"), Map.of("bidder", 3));
    assertThat(Stream.generate(() -> checker.check().states()).limit(4).distinct()).hasSize(1);
  }
}

package parley.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Status;

class CasesTest extends WithParley {
  static Stream<String> soundScenes() throws IOException {
    var names = new ArrayList<String>();
    try (var files = Files.list(Path.of("src/test/resources/cases"))) {
      for (Path file : files.sorted().toList()) {
        if (Files.readString(file).matches("(?s)// expect: (ok|incomplete)\n.*")) {
          names.add(file.getFileName().toString().replace(".map", ""));
        }
      }
    }
    assertThat(names).hasSize(11);
    return names.stream();
  }

  @ParameterizedTest
  @MethodSource("soundScenes")
  void aSoundSceneIsDoneUnderEverySeed(String name) throws Exception {
    Setup setup = sample(name, Map.of());
    for (int seed = 0; seed < 300; seed++) {
      Outcome outcome = run(setup.random(seed));
      assertThat(outcome.status()).as("seed %d: %s", seed, outcome.reason()).isEqualTo(Status.DONE);
      assertThat(outcome.unread()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "you-first, stuck",
    "lost-binding, unbound",
    "muddled-repair, stuck",
    "muddled-repair, unbound",
    "pass-the-ticket, budget of 1"
  })
  void someSeedRunsAFaultySceneIntoItsFault(String name, String fault) throws Exception {
    Setup setup = sample(name, Map.of()).random(1);
    var reasons = new ArrayList<String>();
    for (int i = 0; i < 20; i++) {
      reasons.add(run(setup).reason());
    }
    assertThat(reasons).anyMatch(reason -> reason.contains(fault));
  }

  @Test
  void pingPongCountsItsMessagesWatchedOrNot() throws Exception {
    var ids = new ArrayList<Long>();
    assertThat(run(sample("ping-pong", Map.of())).messages()).isEqualTo(2001);
    assertThat(
            run(sample("ping-pong", Map.of()).watch(message -> ids.add(message.id()))).messages())
        .isEqualTo(2001);
    assertThat(ids).hasSize(2001).startsWith(1L).endsWith(2001L).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10_000, 100_000})
  void aCastMayHaveOneAgentOrMany(int size) throws Exception {
    Budget budget = Budget.DEFAULT.withQuestions(size);
    assertThat(
            run(sample("two-phase-commit", Map.of("store", size)).random(1).budget(budget))
                .messages())
        .isEqualTo(4L * size);
    assertThat(
            run(sample("contract-net", Map.of("bidder", size))
                    .mind("bidder", _ -> 2)
                    .budget(budget))
                .messages())
        .isEqualTo(3L * size + 1);
    assertThat(run(sample("fan-out", Map.of("worker", size)).random(1)).status())
        .isEqualTo(Status.DONE);
  }

  @Test
  void theSameSeedGivesTheSameConversationAndOthersDiffer() throws Exception {
    var transcripts = new ArrayList<String>();
    for (long seed : new long[] {5, 5, 6}) {
      var text = new StringBuilder();
      run(sample("contract-net", Map.of("bidder", 12)).random(seed).watch(text::append));
      transcripts.add(text.toString());
    }
    assertThat(transcripts.get(0)).isEqualTo(transcripts.get(1)).isNotEqualTo(transcripts.get(2));
  }
}

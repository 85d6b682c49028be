package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalCommandsTest {
  private static final String SCENE =
      """
      decision first() -> 1..9
      decision second() -> 1..9 %s
      Two[{%%a, %%b}, {!A, !B},
      agent(!A, %%a) = $x = first() then m($x) => agent(!B, %%b) then $y = second() then m($y) => agent(!B, %%b)
      agent(!B, %%b) = waitfor (m($x) <= agent(!A, %%a)) then waitfor (m($y) <= agent(!A, %%a)) then $s = add($x, $y) then result(sum, $s)]
      """;
  private static final String ANSWER = "exec:sed -u 's/,\"decision.*/,\"value\":%d}/'";

  @TempDir Path folder;

  private Path journal() {
    return folder.resolve("runs.db");
  }

  private Invocation run(String first, String second, Object... more) {
    var args =
        new ArrayList<Object>(
            List.of(
                folder.resolve("two.map"),
                "--journal",
                journal(),
                "--mind",
                "first=" + first,
                "--mind",
                "second=" + second));
    args.addAll(List.of(more));
    return Invocation.typed("6\n", "run", args.toArray());
  }

  @Test
  void theSameCommandResumesFromTheStoredTextAndItsLastLineCountsAll() throws IOException {
    Files.writeString(folder.resolve("two.map"), SCENE.formatted(""));
    Invocation parked = run(ANSWER.formatted(1), "exec:exit 1");
    assertThat(parked.out()).isEqualTo("!A -> !B  m(1)\nparked: 1 message\n");
    assertThat(parked.status()).isEqualTo(3);

    Files.writeString(folder.resolve("two.map"), "no scene at all");
    assertThat(run("exec:exit 1", ANSWER.formatted(2)))
        .isEqualTo(new Invocation(0, "!A -> !B  m(2)\ndone: 2 messages, sum = 3\n", ""));
    assertThat(run("exec:exit 1", "exec:exit 1", "--json").out())
        .isEqualTo("{\"status\":\"done\",\"messages\":2,\"results\":{\"sum\":3}}\n");
    assertThat(Invocation.of("replay", journal()).out())
        .isEqualTo("!A -> !B  m(1)\n!A -> !B  m(2)\ndone: 2 messages, sum = 3\n");
    assertThat(Invocation.of("log", "--journal", journal(), "two").out())
        .contains(
            "2. question 1 is answered 1",
            "the mind breaks on question 2",
            "question 2 is retried");
  }

  @Test
  void aOnceQuestionIsAskedAgainOnlyOfAPersonOrOnRequest() throws IOException {
    Files.writeString(folder.resolve("two.map"), SCENE.formatted("once"));
    for (String id : List.of("x", "y")) {
      assertThat(run(ANSWER.formatted(1), "exec:exit 1", "--id", id).status()).isEqualTo(3);
    }
    Invocation still = run(ANSWER.formatted(1), ANSWER.formatted(2), "--id", "x");
    assertThat(still.out()).isEqualTo("parked: 1 message\n");
    assertThat(still.err()).contains("two.map:4:", "--retry");
    assertThat(run(ANSWER.formatted(1), "human", "--id", "x").out()).endsWith("sum = 7\n");
    assertThat(run(ANSWER.formatted(1), ANSWER.formatted(2), "--id", "y", "--retry").out())
        .endsWith("sum = 3\n");
  }

  @Test
  void aSeededRunIsTheSameWithAJournalAndAnotherSeedIsAnotherConversation() {
    for (String file : List.of("fan-out.map", "machines/escrow.cm")) {
      for (int seed = 1; seed < 4; seed++) {
        assertThat(
                Invocation.of(
                    "run",
                    "../examples/" + file,
                    "--random",
                    seed,
                    "--ledger",
                    "--journal",
                    journal()))
            .isEqualTo(Invocation.of("run", "../examples/" + file, "--random", seed, "--ledger"));
      }
    }
    assertThat(Invocation.of("replay", journal(), "--quiet"))
        .extracting(Invocation::status, it -> it.out().lines().count())
        .containsExactly(0, 12L);
  }

  @Test
  void agentsPrintNothingTwice() throws IOException {
    Path agent =
        Files.writeString(
            folder.resolve("a.asl"), "!go. +!go <- .print(one); .wait(300); .print(two).");
    Invocation stopped =
        Invocation.of("agents", agent, "--journal", journal(), "--budget", "time=150ms");
    assertThat(List.of(stopped.status(), stopped.out())).containsExactly(3, "[a] one\n");
    Files.delete(agent);
    assertThat(Invocation.of("agents", agent, "--journal", journal()))
        .isEqualTo(new Invocation(0, "[a] two\n", ""));
  }

  @Test
  void nothingIsPrunedUnlessAskedAndThenItIsExportedFirst() throws IOException {
    assertThat(
            Invocation.of(
                    "run",
                    "../examples/ping-pong.map",
                    "--journal",
                    journal(),
                    "--repeat",
                    3,
                    "--quiet")
                .out())
        .isEqualTo("done: 3 conversations, 6,003 messages\n");
    Path export = folder.resolve("old.jsonl");
    assertThat(Invocation.of("prune", journal()).status()).isEqualTo(2);
    assertThat(Invocation.of("prune", journal(), "--older-than", "1d").err())
        .isEqualTo("deleted 0 conversations\n");
    assertThat(Invocation.of("prune", journal(), "ping-pong.2", "--output", export).err())
        .isEqualTo("deleted 1 conversation\n");
    assertThat(Files.readString(export)).contains("PingPong[", "\"text\":\"pong(1)\"");
    assertThat(Invocation.of("log", journal()).out().lines()).hasSize(2);
    assertThat(Invocation.of("log", folder.resolve("none.db")))
        .extracting(Invocation::status)
        .isEqualTo(2);
    assertThat(folder.resolve("none.db")).doesNotExist();
  }

  @Test
  void theResultOfOtherInputsOrAnotherFileIsNeverReported() throws IOException {
    String echo = "input n -> number T[{%a}, {!A}, agent(!A, %a) = result(r, n())]";
    Path one = Files.writeString(folder.resolve("t.map"), echo);
    Path other =
        Files.writeString(
            Files.createDirectory(folder.resolve("o")).resolve("t.map"),
            echo.replace("(r,", "(s,"));
    Invocation.of("run", one, "--journal", journal(), "--input", "n=1");
    Invocation.of("run", one, "--journal", journal(), "--input", "n=1", "--id", "k");
    assertThat(
            Invocation.of("run", one, "--journal", journal(), "--input", "n=2", "--id", "k").err())
        .contains("k began with another value of n");
    assertThat(Invocation.of("run", other, "--journal", journal(), "--input", "n=1").err())
        .contains("is one of " + one);
  }

  @Test
  void aSecretInACommandReachesNeitherTheJournalNorTheLog() throws IOException {
    Files.writeString(folder.resolve("two.map"), SCENE.formatted(""));
    Invocation parked =
        run("exec:PAY_KEY=hush1 false --token hush2 db://u:hush3@h 'Bearer hush4'", "human");
    assertThat(parked.err() + Invocation.of("log", journal(), "two").out())
        .contains("PAY_KEY=[secret] false")
        .doesNotContain("hush");
  }
}

package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Term;
import parley.runtime.Json;

/** {@code parley check}, {@code run --trace} and {@code draw}, through the launcher. */
class CheckCommandTest {
  private static final Path CASES = Shell.ROOT.resolve("runtime/src/test/resources/cases");

  @TempDir Path folder;

  @BeforeAll
  @Timeout(600)
  static void build() throws Exception {
    Shell.build();
  }

  private String inFolder(String commands) {
    return "cd '" + folder + "' && PATH=\"$root:$PATH\" && cases='" + CASES + "' && " + commands;
  }

  private Shell.Result run(String commands) throws Exception {
    return Shell.run(inFolder(commands));
  }

  private static Map<String, Term> json(String line) {
    byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
    return Json.read(bytes, 0, bytes.length).asMap();
  }

  @Test
  void aFolderGivesALineOfJsonForEachFileAndEveryTraceReplays() throws Exception {
    var result = run("parley check \"$cases\" --all --json 2>/dev/null");
    assertThat(result.status()).isEqualTo(1);
    List<Map<String, Term>> reports = result.output().lines().map(CheckCommandTest::json).toList();
    assertThat(reports)
        .hasSize(18)
        .allSatisfy(report ->
            assertThat(report).containsKeys("file", "verdict", "states", "faults", "warnings"));
    var kinds = new TreeSet<String>();
    for (Map<String, Term> report : reports) {
      for (Term each : report.get("faults").asList()) {
        Map<String, Term> fault = each.asMap();
        String kind = fault.get("kind").asText();
        kinds.add(kind);
        var replay =
            run(
                "parley run '"
                    + report.get("file").asText()
                    + "' --trace "
                    + fault.get("trace").asText());
        assertThat(replay.output()).contains(kind + ": ", "!" + fault.get("agent").asText());
        assertThat(replay.status()).isEqualTo(kind.equals("unread") ? 0 : 1);
        assertThat(fault.get("line").asLong()).isPositive();
      }
    }
    assertThat(kinds).containsExactly("endless", "failed", "stuck", "unbound", "unread");
  }

  @Test
  void theCommandThatIsShownPlaysTheFaultWithItsCast() throws Exception {
    Files.copy(CASES.resolve("late-bid.map"), folder.resolve("it's late.map"));
    String again =
        run("parley check . --cast bidder=5")
            .output()
            .lines()
            .filter(line -> line.contains("see it again: "))
            .findFirst()
            .orElseThrow()
            .split(": ", 2)[1];
    var replay = run(again);
    assertThat(replay.output())
        .contains("!Manager -> !bidder5  cfp()", "stuck: !bidder1 waits for thanks()");
    assertThat(replay.status()).isEqualTo(1);
    assertThat(run(again.replace(" run ", " draw ") + " -o a.svg && cat a.svg").output())
        .contains("class=\"fault\"", "!bidder5");
  }

  @Test
  void aTraceOfASceneThatWasMendedSaysSo() throws Exception {
    var result =
        run(
            "cp \"$cases/late-bid.map\" t.map; parley check t.map >/dev/null; sed 's/200ms/idle/' \"$cases/late-bid.map\" >t.map; parley run t.map --trace .parley/t-stuck.trace");
    assertThat(result.output())
        .contains("t-stuck.trace:", "!Manager cannot make this move now", "check it again");
    assertThat(result.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check request                                   | 0 | request: ok
          check "$cases/flood.map"                        | 3 | --limit mailbox=N
          check "$cases/flood.map" "$cases/you-first.map" | 1 | you-first.map: faulty: stuck
          check nowhere.map "$cases/you-first.map"        | 2 | you-first.map: faulty: stuck
          check contrct-net                               | 2 | did you mean contract-net?
          check .                                         | 2 | there is no .map or .cm file in .
          check request --limit stats=5                   | 2 | did you mean states?
          check request --limit states=0                  | 2 | states must be a whole number from 1 up
          check request --limit time=soon                 | 2 | soon is not a duration
          check request --cast bidder=2                   | 2 | has no such role
          check request contract-net --cast bidder=2      | 0 | !bidder1, !bidder2
          check request contract-net --cast biddr=2       | 2 | none of these scenes has `biddr`
          check request --simulate 5                      | 3 | no fault in 5 simulated runs
          check "$cases/fan-out.map" --input 'tasks=[a]'  | 0 | only for tasks = ["a"]
          check request --random 3                        | 2 | --random needs --simulate
          check contract-net.map                          | 2 | did you mean contract-net?
          check . request                                 | 2 | request: ok
          draw request --mind a=human                     | 2 | --mind needs --run
          draw contract-net --fault --limit states=5      | 3 | the limit of 5 states
          draw request --random 1 --budget messages=1     | 3 | the budget of 1 message
          draw request -o a.txt && cp "$cases/trip.map" t && parley draw t -o ./t | 2 | would overwrite
          draw request --format png                       | 2 | the choices are svg, mermaid, dot
          draw request --role nobody                      | 2 | has no agent of the role %nobody
          draw request --fault                            | 2 | there is no fault to draw
          draw request -o no/a.svg                        | 3 | cannot write no/a.svg
          draw request -o a.mmd && cat a.mmd              | 0 | flowchart TD
          draw request --random 1 --format dot            | 0 | digraph
          """)
  void exitsAndSays(String command, int status, String text) throws Exception {
    var result = run("parley " + command);
    assertThat(result.output()).contains(text).doesNotContain("Exception");
    assertThat(result.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "two-phase-commit.map\" --cast store=14 --no-reduce",
        "two-phase-commit.map\" --cast store=300",
        "english-auction.map\" --cast bidder=100000 --simulate 2",
        "fan-out.map\" --cast worker=40 --no-reduce"
      })
  void aSmallHeapEndsAsIncomplete(String arguments) throws Exception {
    var result = run("PARLEY_JAVA_OPTIONS=-Xmx100m parley check \"$cases/" + arguments);
    assertThat(result.output()).contains("MB, was reached", "-Xmx").doesNotContain("OutOfMemory");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void aLongSearchShowsProgressAndStopsCleanlyOnASignal() throws Exception {
    Process parley =
        Shell.start(
            inFolder(
                "PARLEY_JAVA_OPTIONS=-Dparley.watched=true exec parley check \"$cases/two-phase-commit.map\" --cast store=14 --no-reduce"));
    var output = new StringBuilder();
    while (output.indexOf("Ctrl-C stops") < 0 && parley.isAlive()) {
      output.append((char) parley.getInputStream().read());
    }
    Shell.run("kill " + parley.pid());
    output.append(new String(parley.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    assertThat(output).contains(" states in ", "the check was stopped", "incomplete: no fault in");
  }
}

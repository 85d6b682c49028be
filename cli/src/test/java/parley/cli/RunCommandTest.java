package parley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.runtime.Decider;
import parley.runtime.Question;

class RunCommandTest {
  private static final String ASKING =
      "decision d() -> any or fail\nT[{%a}, {!A}, agent(!A, %a) = $v = d() then result(r, $v)]";

  private record Ran(int status, String out, String err) {}

  static final class Seven implements Decider {
    @Override
    public Object decide(Question question) {
      return 7;
    }
  }

  @TempDir Path folder;

  private static Ran parley(String typed, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var in = new ByteArrayInputStream(typed == null ? new byte[0] : typed.getBytes(UTF_8));
    int status = Main.run(new Console(in, out, err, typed != null, false), args);
    assertThat(err.toString(UTF_8)).doesNotContain("\tat ");
    return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Ran example(String line) {
    return parley(null, ("run ../examples/" + line).split(" ", -1));
  }

  private String write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private Ran run(String scene, String... options) throws IOException {
    return parley(
        null,
        Stream.concat(Stream.of("run", write("t.map", scene)), Stream.of(options))
            .toArray(String[]::new));
  }

  private static String constant(String value) {
    return "T[{%c}, {!C}, agent(!C, %c) = result(d, " + value + ")]";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          e                                     | 0 | {"status":"done","messages":0}
          result(who, [!A, %a, "é", 0.5])       | 0 | {"status":"done","messages":0,"results":{"who":["A","a","é",0.5]}}
          m() => agent(!A, _)                   | 0 | {"status":"done","messages":1,"unread":1}
          waitfor fail()                        | 1 | {"status":"stuck","messages":0,"reason":"
          fail()                                | 1 | {"status":"failed","messages":0,"reason":"
          result(r, $x)                         | 1 | {"status":"failed","messages":0,"reason":"
          agent() then e                        | 3 | {"status":"error","messages":0,"reason":"
          """)
  void theLastLineAndTheExitStatusTellHowItEnded(String body, int status, String line)
      throws IOException {
    Ran ran = run("T[{%a}, {!A}, agent(!A, %a) = " + body + "]", "--json", "--quiet");
    assertThat(ran.status).isEqualTo(status);
    assertThat(ran.out).startsWith(line).hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clinc.map                             | did you mean clinic.map?
          minds                                 | cannot read
          clinic.map --jsno                     | Unknown option
          clinic.map --mind doctor              | --mind takes WHO=SPEC
          clinic.map --mind docter=human        | did you mean doctor?
          clinic.map --mind doctor=exce:ls      | did you mean exec?
          clinic.map --mind doctor=exec:        | a command must follow
          clinic.map --mind doctor=java:Nobody  | there is no class Nobody
          clinic.map --mind doctor=java:java.lang.Object | neither
          clinic.map --mind doctor=scene:no.map | there is no file no.map
          clinic.map --random soon              | must be a whole number
          clinic.map --repeat 0                 | from 1 up
          clinic.map --budget mesages=5         | did you mean messages?
          clinic.map --budget messages=-1       | from 0 up
          clinic.map --budget time=5            | not a duration
          clinic.map --input x=1                | has no input named `x`
          contract-net.map                      | no mind answers quote for %bidder
          contract-net.map --cast biddr=2       | did you mean %bidder?
          contract-net.map --cast bidder=1e9    | from 1 to 1,000,000
          fan-out.map --mind worker=human --mind lead=human | the input tasks has no value
          fan-out.map --random 1 --input tasks=[1] | in element 1, 1 is not text
          """)
  void aMistakeIsRefusedBeforeAnythingRuns(String line, String message) {
    Ran ran = example(line);
    assertThat(ran.err).contains(message);
    assertThat(ran.out).isEmpty();
    assertThat(ran.status).isEqualTo(2);
  }

  @Test
  void helpHasAnExample() {
    assertThat(parley(null, "--help").out).contains("parley run examples/");
    assertThat(parley(null, "run", "--help").out).contains("parley run examples/", "--mind");
    assertThat(parley(null).status).isEqualTo(2);
  }

  @Test
  void theSameSeedGivesTheSameOutputForManyConversations() {
    String line = "english-auction.map --cast bidder=300 --repeat 20 --json --random ";
    Ran first = example(line + 4);
    assertThat(first.out).contains("\"conversation\":20}");
    assertThat(first.equals(example(line + 4))).isTrue();
    assertThat(first.equals(example(line + 5))).isFalse();
  }

  @Test
  void amongManyConversationsTheGravestStatusCounts() throws IOException {
    Ran ran = run(ASKING, "--repeat", "1,000", "--random", "1");
    assertThat(ran.status).isEqualTo(1);
    assertThat(ran.out).matches("failed: 7\\d\\d done, 2\\d\\d failed, 0 messages\n");
    assertThat(ran.err).containsPattern("^in conversation \\d+:\n");
  }

  @Test
  void whatNobodySuppliesIsAskedAtATerminal() {
    Ran ran = parley("[tides]\nhigh\nyes\n", "run", "../examples/fan-out.map");
    assertThat(ran.err).contains("input tasks", "decides research", "decides approve");
    assertThat(ran.out).contains("report(\"tides\", \"high\")").endsWith("verdict = yes\n");
  }

  @Test
  void aJavaClassCanBeAMind() throws IOException {
    assertThat(run(ASKING, "--mind", "A=java:" + Seven.class.getName()).out).endsWith("r = 7\n");
  }

  @Test
  void theCommandLineWinsOverTheScenesTableAndThatOverTheTop() throws IOException {
    for (String name : List.of("top", "own", "flag")) {
      write("sub/" + name + ".map", constant(name));
    }
    String top = "\uFEFF[minds]\r\nA.d = 'scene:sub/top.map'\r\n";
    write("parley.toml", top);
    assertThat(run(ASKING).out).endsWith("r = top\n");
    write("parley.toml", top + "[t.minds]\nA = 'scene:sub/own.map'");
    assertThat(run(ASKING).out).endsWith("r = own\n");
    assertThat(run(ASKING, "--mind", "a=scene:" + folder.resolve("sub/flag.map")).out)
        .endsWith("r = flag\n");
  }

  @Test
  void aChildSceneGetsItsMindsFromItsOwnFileOrTheCommandLine() throws IOException {
    String child =
        write("sub/child.map", "T[{%a}, {!C}, agent(!C, %a) = $v = inner() then result(d, $v)]");
    write("sub/sub/leaf.map", "T[{%c}, {!C}, agent(!C, %c) = result(inner, leaf)]");
    write("sub/parley.toml", "minds = {inner = 'scene:sub/leaf.map'}");
    assertThat(run(ASKING, "--mind", "a=scene:" + child).out).endsWith("r = leaf\n");
    assertThat(
            run(
                    ASKING,
                    "--mind",
                    "a=scene:" + child,
                    "--mind",
                    "C.inner=java:" + Seven.class.getName())
                .out)
        .endsWith("r = 7\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [minds                | parley.toml:2:7: error
          [mind]                | parley.toml:2:1: error: `mind` is neither a setting nor a protocol
          minds = 3             | minds must be a table
          minds.b = 'human'     | T has no role, agent or decision named `b`
          t.radnom = 1          | did you mean random?
          quiet = 'yes'         | must be true or false
          budget = {time = 5}   | parley.toml:2:11: error: bad budget of time
          inputs.x = nan        | not a finite number
          """)
  void aMistakeInTheSettingsFileHasItsPlace(String text, String message) throws IOException {
    write("parley.toml", "# settings\n" + text);
    Ran ran = run(ASKING);
    assertThat(ran.err).contains(message, "parley.toml:2:");
    assertThat(ran.status).isEqualTo(2);
  }

  @Test
  void theCommandLineCanTurnOffAFlagOfTheFile() throws IOException {
    write("parley.toml", "json = true");
    assertThat(run(constant("1")).out).startsWith("{");
    assertThat(run(constant("1"), "--json=false").out).startsWith("done");
  }

  @Test
  void aSettingsFileThatNestsWithoutEndIsRefused() throws IOException {
    write("parley.toml", "inputs.x = " + "[".repeat(200_000));
    assertThat(run(ASKING).status).isEqualTo(2);
  }

  @Test
  void aSharedSettingThatNearlyFitsGetsAWarning() throws IOException {
    write("other.map", "");
    write("parley.toml", "random = 1\ninputs = {size = 2, elsewhere = 3}\ncast = {bidder = 2}");
    Ran ran = run("input sizes -> 1..1 T[{%a}, {!A}, agent(!A, %a) = e]");
    assertThat(ran.status).isZero();
    assertThat(ran.err).contains("did you mean sizes?").doesNotContain("`elsewhere`", "`bidder`");
  }
}

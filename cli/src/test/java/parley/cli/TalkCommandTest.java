package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import parley.kernel.Message;
import parley.runtime.Parley;
import parley.runtime.Resident;
import parley.runtime.Strobe;
import parley.strobe.Letter;

class TalkCommandTest {
  private static final Path CASES = Shell.ROOT.resolve("cli/src/test/resources/teaching");
  private static final Path EXAMPLES = Shell.ROOT.resolve("examples/teaching");

  @TempDir private Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  static List<String> transcripts() {
    return Stream.of(CASES.toFile().list()).filter(it -> it.endsWith(".talk")).sorted().toList();
  }

  private static List<String> marked(Path transcript, String mark) throws IOException {
    return Files.readAllLines(transcript).stream()
        .filter(it -> it.startsWith(mark))
        .map(it -> it.substring(2))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("transcripts")
  void aTranscriptComesOutLineForLine(String name) throws IOException {
    Path agent = CASES.resolve(name.replace(".talk", ".scm"));
    Invocation run =
        Invocation.typed(
            String.join("\n", marked(CASES.resolve(name), ">")),
            "talk",
            Files.exists(agent) ? new Object[] {agent} : new Object[0]);
    assertThat(run).returns(0, Invocation::status).returns("", Invocation::err);
    assertThat(run.out().lines().toList())
        .zipSatisfy(
            marked(CASES.resolve(name), "<"),
            (line, expected) ->
                assertThat(line).matches(Pattern.quote(expected).replace("...", "\\E.*\\Q")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      value = {
        "procedure § (teacher executed 9)",
        "performative § (bo order (square 3))",
        "special-form § (teacher answer 3)"
      })
  void theStudentLearns(String lesson, String line) throws IOException {
    assertThat(
            Invocation.typed(
                    Files.readString(EXAMPLES.resolve(lesson + ".in")),
                    "talk",
                    EXAMPLES.resolve("student.scm"))
                .out())
        .contains(line);
  }

  @Test
  void aBadLineIsNamedAndTheRestIsRead() {
    Invocation run =
        Invocation.typed(
            "\uFEFF(zoë order 1)\r\n\r\n(ann order)\r\n(ann order #<x>)\r\n(zoe\u0308 assertion\r\n (define x \"é\"))\r\n,taught zoë\r\n,as zoë\r\nx\r\n",
            "talk");
    assertThat(run)
        .returns(2, Invocation::status)
        .returns(
            "(zoë executed 1)\n(zoë ack ok)\n(define x \"é\")\n(zoë executed \"é\")\n",
            Invocation::out);
    assertThat(run.err())
        .contains("input:3: error: a message is", "input:4: error: #<x> is no datum");
  }

  @Test
  void aSceneHoldsItsPartnerToTheProtocolAndDecidesInTheGlobalEnvironment() {
    assertThat(
            Invocation.typed(
                    "(ann price 3 haggle)\n(ann order (set! prices '((lamp . 1))))\n(ann want lamp haggle)\n(bo want (sofa) haggle)\n(bo order 1 other)",
                    "talk",
                    EXAMPLES.resolve("shop.scm"),
                    "--scene",
                    "buyer=" + EXAMPLES.resolve("haggle.map"))
                .out()
                .lines())
        .containsExactly(
            "(ann answer (error \"Buyer may not send price(3) now; it may send want(<any>) to Seller\") haggle)",
            "(ann executed ok)",
            "(ann price (30) haggle)",
            "(ann answer (done ((price . 30))) haggle)",
            "(bo sorry () haggle)",
            "(bo answer (done ()) haggle)",
            "(bo executed 1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¬',
      value = {
        "any § (define (d x) (list (sender) (cdr (assq 'k x)) 1.5 \"t\" '((a . 1)))) § [\"A\",[1,2],1.5,\"t\",{\"a\":1}]",
        "{tags: [number]} § (define (decide-d x) '((tags 1 2))) § {\"tags\":[1,2]}",
        "boolean or fail § (define (d x) #f) § false",
        "number or fail § (define (d x) #f) § \"no\"",
        "number or fail § (define (d x) (fail \"why\")) § \"no\"",
        "number § (define (d x) (car 0)) § m.scm:1:15: car: expected a pair",
        "number § (define other 1) § no procedure named d"
      })
  void aFileIsAMindWhoseProceduresAnswer(String type, String mind, String shown)
      throws IOException {
    Path scene =
        file(
            "t.map",
            "decision d($x) -> "
                + type
                + "\nT[{%a}, {!A}, agent(!A, %a) = $v = d({k: [1, 2]}) then result(r, $v)"
                + (type.endsWith("fail") ? " or result(r, no)]" : "]"));
    Invocation run = Invocation.of("run", scene, "--json", "--mind", "a=" + file("m.scm", mind));
    assertThat(run.out() + run.err()).contains(shown);
  }

  @Test
  void residentsTeachEachOtherAndOneComesBackFromItsStoredState() throws Exception {
    try (var parley = new Parley(2, _ -> {})) {
      Strobe student = parley.strobe("student", file("s.scm", ""));
      var learnt = new CompletableFuture<Message>();
      Resident log = parley.resident("log", (message, _) -> learnt.complete(message));
      parley
          .strobe(
              "teacher",
              file(
                  "t.scm",
                  """
                  (define (cube x) (* x x x))
                  (define (analyse-answer m) (when (eq? (message-performative m) 'executed) (send 'log 'got (message-content m))))
                  (grant! 'student 'send)
                  (send 'student 'assertion `(define cube ,cube))
                  (pursue! (lambda () (send 'student 'order '(cube 3)) 'done))
                  """))
          .directory(Map.of("student", student.resident(), "log", log)::get)
          .start();
      assertThat(learnt.get().content()).isEqualTo("got(27)");
      assertThat(student.resident().ask("order", "(list 1 \"a\")").get().content())
          .isEqualTo("executed([1, \"a\"])");
      assertThat(student.taught("teacher").get())
          .containsExactly("(define cube (lambda (x) (* x x x)))");

      CompletableFuture<Letter> endless = student.ask("ann", "order", "(let loop () (loop))");
      assertThat(student.ask("bo", "request", "cube").get().content()).isEqualTo("undefined");
      assertThat(endless).isNotDone();
      Strobe again = parley.strobe("again", student.store().get(), Strobe.rations());
      assertThat(again.ask("teacher", "order", "(cube 2)").get().content()).isEqualTo("8");
      assertThat(endless.get().content()).contains("out of fuel");
    }
  }
}

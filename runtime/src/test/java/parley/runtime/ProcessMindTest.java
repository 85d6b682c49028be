package parley.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.kernel.Status;
import parley.kernel.Term;

@Execution(ExecutionMode.CONCURRENT) // They mostly wait.
class ProcessMindTest extends WithParley {
  private static final String PRELUDE =
      """
      import json, os, subprocess, sys, time
      def say(q, **fields): print(json.dumps({"id": q["id"], **fields}), flush=True)
      def questions():
          for line in sys.stdin:
              open("asked", "a").write(line[:100].strip() + "\\n")
              yield json.loads(line)
      """;

  @TempDir Path folder;

  private Mind python(String program) throws IOException {
    Files.writeString(folder.resolve("mind.py"), PRELUDE + program);
    return parley.process("python3 mind.py", folder);
  }

  private Outcome ask(String range, String program) throws Exception {
    return run(asking(range).mind("a", python(program)));
  }

  private Setup echoing(Mind mind) {
    return solo("input x -> any\ndecision d($x) -> any", "$v = d(x()) then result(r, $v)")
        .mind("a", mind);
  }

  private List<String> asked() throws IOException {
    return Files.readAllLines(folder.resolve("asked"));
  }

  @Test
  void aQuestionIsOneLineOfPlainJson() throws Exception {
    Mind mind = python("for q in questions(): say(q, value=json.dumps(q))");
    Conversation conversation =
        solo(
                "decision d($p, $q) -> text",
                "$v = d(self(), [%a, sym, 1.5, {k: true}]) then result(r, $v)")
            .mind("a", mind)
            .start();
    assertThat(conversation.await().result("r").asText())
        .isEqualTo(
            """
            {"id": "ID-1", "decision": "d", "args": ["A", ["a", "sym", 1.5, {"k": true}]], "conversation": "ID", "agent": "A"}\
            """
                .replace("ID", conversation.id()));
  }

  @Test
  void anyValueSurvivesTheRoundTrip() throws Exception {
    Setup setup = echoing(python("for q in questions(): say(q, value=q['args'][0])"));
    for (Object value :
        List.of(
            "\"}\n{\"id\":1,\\ \u2028 é 😀 \0 \ud800",
            "x".repeat(16 << 20),
            new BigInteger("9".repeat(40)),
            Map.of("k", List.of(-0.25, Term.of(null))))) {
      assertThat(setup.start(Map.of("x", value)).await().result("r").equals(Term.of(value)))
          .isTrue();
    }
  }

  @Test
  void oneProcessServesManyConversationsOutOfOrderAndTwiceOver() throws Exception {
    Setup setup =
        echoing(
            python(
                """
                held = []
                for q in questions():
                    held.append(q)
                    if len(held) == 500:
                        for h in reversed(held):
                            say(h, value=h["args"][0]); say(h, value=-1)
                        held = []
                """));
    List<Conversation> all =
        IntStream.range(0, 5000).mapToObj(i -> setup.start(Map.of("x", i))).toList();
    for (int i = 0; i < all.size(); i++) {
      assertThat(all.get(i).await().result("r").asLong()).isEqualTo(i);
    }
    assertThat(asked()).hasSize(5000);
  }

  @Test
  void bannersBlankLinesEchoesAndASlowStartDoNoHarm() throws Exception {
    Outcome outcome =
        ask(
            "1..3",
            """
            time.sleep(1)
            sys.stdout.buffer.write(b'Mind 1.0 \\xff\\x1b[2J\\n\\n{ not json\\n[1]\\n{"level": "info"}\\n')
            for q in questions():
                print(q)
                sys.stdout.write(json.dumps(q) + "\\n\\ufeff " + json.dumps({"id": q["id"], "value": 2, "fail": None}) + "\\r\\n")
                sys.stdout.flush()
            """);
    assertThat(outcome.result("r")).hasToString("2");
    assertThat(log).anyMatch(line -> line.endsWith("Mind 1.0 \uFFFD\\u001b[2J"));
  }

  @Test
  void aFloodOnStandardErrorIsDrainedButNotPassedOn() throws Exception {
    Outcome outcome =
        ask(
            "1..3",
            """
            sys.stderr.write("x" * 5_000_000 + "\\n" + "noise\\n" * 1_000_000)
            for q in questions(): say(q, value=1)
            """);
    assertThat(outcome.isDone()).isTrue();
    assertThat(log).hasSizeBetween(1, 202);
  }

  @Test
  void failIsAnAnswerAndTakesTheOr() throws Exception {
    assertThat(ask("1..3 or fail", "for q in questions(): say(q, fail='full')").result("r"))
        .hasToString("declined");
    assertThat(asked()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          say(q, value=7)                                                      | 7 is not a whole number in 1..3
          say(q, answer=1)                                                     | neither "value" nor "fail"
          say(q, value=1, fail='no')                                           | both "value" and "fail"
          print('> ', end=''); say(q, value=1)                                 | does not start its line
          say(q, error='no key')                                               | reported the error "no key"
          say(q, value=float('nan'))                                           | it is not JSON
          print({'id': q['id'], 'value': 1}, flush=True)                       | it is not JSON
          print('{"id":"%s","value":%s}' % (q['id'], '[' * 99999), flush=True) | limit of 200 levels
          say(q, value='x' * 40_000_000)                                       | limit of 32 MB
          sys.stdout.write('x' * 70_000_000); sys.stdout.flush()               | limit of 64 MB
          sys.stdout.write('{"id":"%s","value":1' % q['id']); sys.exit(4)      | middle of a line, and exited with code 4
          sys.exit(0)                                                          | exited with code 0
          raise ValueError('last words')                                       | stderr: ValueError: last words
          os.system('kill -9 0')                                               | exited with code 137
          subprocess.Popen(['sleep', '600']); os._exit(5)                      | exited with code 5
          """)
  void aBrokenChildGetsThreeAttemptsAndThenEndsTheRun(String misdeed, String reason)
      throws Exception {
    Outcome outcome = ask("1..3 or fail", "for q in questions(): " + misdeed);
    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.reason()).contains("(%a)", reason);
    assertThat(outcome.results()).isEmpty();
    assertThat(asked()).hasSize(3).containsOnly(asked().getFirst());
  }

  @ParameterizedTest
  @CsvSource({
    "no-such-program, '', code 127",
    "true, nowhere, cannot start",
    "exec >&-; exec sleep 600, '', closed its input or output"
  })
  void aChildThatNeverWorksEndsTheRun(String command, String subfolder, String reason)
      throws Exception {
    assertThat(
            run(asking("any").mind("a", parley.process(command, folder.resolve(subfolder))))
                .reason())
        .contains("3 times", reason);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "7, 0", "0, 0.05", "23, 0.05", "49, 0.05"})
  void aChildThatDiesOnOneQuestionDoesNotTakeTheOthersWithIt(int poison, double delay)
      throws Exception {
    Setup setup =
        echoing(
            python(
                """
                import threading
                lock = threading.Lock()
                def answer(q):
                    with lock: say(q, value=0)
                for q in questions():
                    if q["args"] == [%d]: os._exit(1)
                    answer(q) if %2$s == 0 else threading.Timer(%2$s, answer, [q]).start()
                """
                    .formatted(poison, delay)));
    List<Conversation> all =
        IntStream.range(0, 50).mapToObj(i -> setup.start(Map.of("x", i))).toList();
    for (int i = 0; i < all.size(); i++) {
      assertThat(all.get(i).await().status()).isEqualTo(i == poison ? Status.ERROR : Status.DONE);
    }
  }

  @Test
  void aChildThatAlwaysCrashesIsNotStartedForEachOfManyQuestions() throws Exception {
    Setup setup =
        asking("any").mind("a", parley.process("echo >> asked; read -r line; exit 1", folder));
    for (Conversation conversation :
        IntStream.range(0, 2000).mapToObj(_ -> setup.start()).toList()) {
      assertThat(conversation.await().reason()).contains("exited with code 1");
    }
    assertThat(asked()).hasSizeLessThan(20);
  }

  @ParameterizedTest
  @CsvSource({"10, 20", "50, 100"})
  void aRunOfBadQuestionsOrALastingCrashSparesThoseThatCanBeAnswered(int from, int to)
      throws Exception {
    Mind child =
        python(
            "for q in questions(): os._exit(1) if %d <= q['args'][0] < %d else say(q, value=0)"
                .formatted(from, to));
    var handedOver = new Semaphore(0);
    Set<String> seen = ConcurrentHashMap.newKeySet();
    Setup setup =
        echoing((question, reply) -> {
          child.ask(question, reply);
          if (seen.add(question.id())) {
            handedOver.release();
          }
        });
    assertThat(setup.start(Map.of("x", -1)).await().isDone()).isTrue();
    handedOver.acquire();
    // Two threads may ask in any order, and this test is about where the bad questions stand.
    var all = new ArrayList<Conversation>();
    for (int i = 0; i < 100; i++) {
      all.add(setup.start(Map.of("x", i)));
      handedOver.acquire();
    }
    for (int i = 0; i < all.size(); i++) {
      assertThat(all.get(i).await().isDone()).as("%d", i).isEqualTo(i < from || i >= to);
    }
  }

  @Test
  void aChildThatAnswersOnlyInBatchesRecoversFromACrash() throws Exception {
    Mind mind =
        python(
            """
            held = []
            for q in questions():
                held.append(q)
                if len(held) == 3:
                    if not os.path.exists("crashed"): open("crashed", "w"); sys.exit(1)
                    for h in held: say(h, value=1)
            """);
    assertThat(run(sample("contract-net", Map.of()).mind("bidder", mind)).isDone()).isTrue();
  }

  @Test
  void aSlowChildThatLogsOrEchoesItsQuestionIsNotAskedAgain() throws Exception {
    Outcome outcome =
        ask(
            "1..3 once",
            """
            for q in questions():
                say(q, **{k: v for k, v in q.items() if k != "id"}); say(q, level="info", msg="working")
                time.sleep(0.5); say(q, value=1)
            """);
    assertThat(outcome.result("r")).hasToString("1");
  }

  @Test
  void aChildThatAnswersOnceAndLeavesIsStartedForEachQuestion() throws Exception {
    Mind oneShot =
        python(
            "q = json.loads(input()); sys.stdout.write(json.dumps({'id': q['id'], 'value': 1}))");
    assertThat(run(sample("contract-net", Map.of("bidder", 8)).mind("bidder", oneShot)).isDone())
        .isTrue();
  }

  @Test
  void aDeadlineOutlastsADeadChildAndOneThatNeverReads() throws Exception {
    assertThat(ask("1..3 within 1500ms", "sys.exit(1)").result("r")).hasToString("declined");
    Setup deaf =
        solo(
                "input x -> text\ndecision d($x) -> any within 100ms",
                "for $_i in range(1, 5) (d(x()) or e)")
            .input("x", "x".repeat(1 << 20));
    assertThat(run(deaf.mind("a", parley.process("sleep 600"))).isDone()).isTrue();
  }

  @Test
  void aChildThatForgetsToFlushIsNamedAndNotAskedAgain() throws Exception {
    Files.writeString(
        folder.resolve("mind.py"),
        PRELUDE + "for q in questions(): print(json.dumps({'id': q['id'], 'value': 1}))");
    Conversation conversation =
        asking("1..3")
            .mind("a", parley.process("env -u PYTHONUNBUFFERED python3 mind.py", folder))
            .start();
    eventually(() -> !log.isEmpty());
    assertThat(log)
        .singleElement()
        .asString()
        .contains("has not answered d for !A (%a) in 10s", "flush");
    assertThat(conversation.outcome()).isNotDone();
    assertThat(asked()).hasSize(1);
  }

  @Test
  void closingEndsAStubbornChildAndAllThatItStarted() throws Exception {
    Outcome outcome =
        ask(
            "[number]",
            """
            import signal
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            plain = subprocess.Popen(["sleep", "600"], env={"PATH": os.environ["PATH"]})
            detached = subprocess.Popen(["sleep", "600"], start_new_session=os.path.exists("/proc"))
            for q in questions(): say(q, value=[os.getpid(), plain.pid, detached.pid])
            time.sleep(600)
            """);
    List<ProcessHandle> family =
        outcome.result("r").asList().stream()
            .map(pid -> ProcessHandle.of(pid.asLong()).orElseThrow())
            .toList();
    assertThat(family).allMatch(ProcessMindTest::runs);
    parley.close();
    eventually(() -> family.stream().noneMatch(ProcessMindTest::runs));
  }

  /** A zombie counts as alive, but has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }
}

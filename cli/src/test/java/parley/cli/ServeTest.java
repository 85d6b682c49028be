package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parley.kernel.Term;

/** Real servers, and what can happen to them. {@code -Dparley.kills=100} is the long form. */
class ServeTest {
  private static final int KILLS = Integer.getInteger("parley.kills", 3);
  private static final String START = "{\"protocol\":\"three\",\"id\":\"%s\"}";

  @TempDir Path folder;

  @BeforeAll
  @Timeout(600)
  static void build() throws Exception {
    Shell.build();
  }

  @BeforeEach
  void writeScene() throws IOException {
    Files.writeString(
        folder.resolve("three.map"),
        """
        decision pick($n) -> number
        Three[{%worker}, {!W}, agent(!W, %worker) = $all = for $n in [0, 1, 2] ($v = pick($n)) yield $v then result(all, $all)]
        """);
  }

  /** What clients have been told. Each answer is a number that no other is. */
  private static final class History {
    final Set<String> started = ConcurrentHashMap.newKeySet();
    final Map<List<Object>, Long> answered = new ConcurrentHashMap<>();
    final AtomicLong numbers = new AtomicLong();
    volatile boolean starting = true;
    List<Future<Object>> clients = List.of();
  }

  private static void work(Served server, History history) throws InterruptedException {
    while (true) {
      if (history.starting) {
        String id = "c" + history.numbers.incrementAndGet();
        assertThat(server.insist("/conversations", START.formatted(id)).status()).isIn(200, 201);
        history.started.add(id);
      } else if (server
          .insist("/conversations?status=waiting", null)
          .json()
          .field("conversations")
          .asList()
          .isEmpty()) {
        return;
      }
      for (Term question :
          server
              .insist("/questions/lease", "{\"max\":4,\"seconds\":1}")
              .json()
              .field("questions")
              .asList()) {
        long value = history.numbers.incrementAndGet();
        if (server
                .insist(
                    "/questions/" + question.field("id").asText() + "/answer",
                    "{\"value\":" + value + "}")
                .status()
            == 200) {
          var key =
              List.<Object>of(
                  question.field("conversation").asText(),
                  (int) question.field("args").asList().getFirst().asLong());
          assertThat(history.answered.put(key, value)).as("two answers were taken").isNull();
        }
      }
    }
  }

  private interface Trouble {
    void cause(History history) throws Exception;
  }

  private void underLoad(Served server, Trouble trouble) throws Exception {
    var history = new History();
    var pool = Executors.newVirtualThreadPerTaskExecutor();
    try {
      List<Future<Object>> clients =
          Stream.generate(() ->
                  pool.submit(() -> {
                    work(server, history);
                    return (Object) true;
                  }))
              .limit(8)
              .toList();
      history.clients = clients;
      trouble.cause(history);
      history.starting = false;
      for (Future<Object> client : clients) {
        client.get();
      }
    } finally {
      pool.shutdownNow();
    }
    var results = new HashMap<String, List<Term>>();
    for (String id : history.started) {
      results.put(
          id,
          server
              .insist("/conversations/" + id, null)
              .json()
              .field("results")
              .field("all")
              .asList());
    }
    assertThat(history.answered)
        .isNotEmpty()
        .allSatisfy((key, value) ->
            assertThat(results.get((String) key.getFirst()).get((int) key.getLast()).asLong())
                .isEqualTo(value));
    assertThat(
            Invocation.of("replay", folder.resolve(".parley/journal.db"), "--quiet")
                .out()
                .lines()
                .filter(it -> !it.startsWith("# ")))
        .hasSize(results.size())
        .allMatch(it -> it.startsWith("done"));
  }

  private static void awaitAnswers(History history, int more) throws Exception {
    for (int goal = history.answered.size() + more; history.answered.size() < goal; ) {
      Thread.sleep(1);
      for (Future<Object> client : history.clients) {
        assertThat(client.isDone() ? client.get() : null).isNull();
      }
    }
  }

  @Test
  @Timeout(1200)
  void killedUnderLoadItLosesNothingThatItHasAcknowledged() throws Exception {
    try (var server = new Served(folder, "")) {
      var random = new Random(1);
      underLoad(
          server,
          history -> {
            for (int i = 0; i < KILLS; i++) {
              awaitAnswers(history, 1 + random.nextInt(100));
              server.kill();
              server.start();
            }
          });
    }
  }

  @Test
  void withAFullDiskItSaysSoAndGoesOnOnceThereIsRoom() throws Exception {
    try (var server = new Served(folder, "")) {
      underLoad(
          server,
          history -> {
            awaitAnswers(history, 20);
            assertThat(
                    Shell.run("prlimit --fsize=10000:unlimited --pid " + server.process.pid())
                        .status())
                .isZero();
            while (server.send("/health", null).status() != 503) {
              Thread.sleep(10);
            }
            assertThat(server.send("/conversations", START.formatted("refused")).status())
                .isEqualTo(503);
            Shell.run("prlimit --fsize=unlimited --pid " + server.process.pid());
            awaitAnswers(history, 20);
          });
    }
  }

  @Test
  void aSecondServerIsRefusedAndTheFirstDrainsAndSendsItsSpans() throws Exception {
    var spans = new CopyOnWriteArrayList<String>();
    HttpServer collector =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            0,
            "/v1/traces",
            exchange -> {
              spans.add(
                  new String(
                      exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
              exchange.sendResponseHeaders(200, -1);
              exchange.close();
            });
    collector.start();
    Files.writeString(folder.resolve("broken.map"), "Broken[");
    Files.writeString(folder.resolve("agent.scm"), "(define (x");
    try (var server =
        new Served(
            folder,
            "OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:" + collector.getAddress().getPort())) {
      assertThat(Shell.run(server.command()))
          .extracting(
              Shell.Result::status, it -> it.output().contains("another server has the journal"))
          .containsExactly(3, true);
      assertThat(server.send("/conversations", START.formatted("only")).status()).isEqualTo(201);
      assertThat(server.send("/conversations", "{\"protocol\":\"broken\"}").status())
          .isEqualTo(422);
      server.process.toHandle().destroy();
      assertThat(server.process.waitFor()).isZero();
    } finally {
      collector.stop(0);
    }
    assertThat(spans.toString())
        .contains("POST /conversations", "parley start", "only")
        .doesNotContain(Served.TOKEN);
    assertThat(Files.readString(folder.resolve("log")))
        .contains("broken.map:1:", "agent.scm:1:", "draining")
        .doesNotContain(Served.TOKEN);
  }

  @Test
  void overloadGets429AndNotAnExhaustedHeap() throws Exception {
    Files.writeString(
        folder.resolve("keep.map"),
        "input all -> any Keep[{%a}, {!A}, agent(!A, %a) = $all = all() then result(all, $all)]");
    String heavy =
        "{\"protocol\":\"keep\",\"inputs\":{\"all\":[" + "\"some text\",".repeat(90_000) + "1]}}";
    try (var server = new Served(folder, "PARLEY_JAVA_OPTIONS='-Xmx96m " + Shell.QUICK + "'");
        var pool = Executors.newVirtualThreadPerTaskExecutor()) {
      Callable<Integer> waiting = () -> server.send("/questions/lease", "{\"wait\":3}").status();
      Callable<Integer> starting = () -> server.send("/conversations", heavy).status();
      assertThat(pool.invokeAll(Collections.nCopies(600, waiting)))
          .map(Future::resultNow)
          .containsOnly(200, 429);
      assertThat(pool.invokeAll(Collections.nCopies(100, starting)))
          .map(Future::resultNow)
          .containsOnly(201, 429);
      assertThat(server.send("/conversations", START.formatted("after")).status()).isEqualTo(201);
    }
  }

  @Test
  void aFaultyChildSceneOrAMistakenSettingRefusesOneProtocolAlone() throws Exception {
    try (var server = new Served(folder, "")) {
      assertThat(server.send("/conversations", START.formatted("early")).status()).isEqualTo(201);
    }
    Files.writeString(
        folder.resolve("parent.map"), "decision d() -> any P[{%a}, {!A}, agent(!A, %a) = d()]");
    Files.writeString(
        Files.createDirectory(folder.resolve("kids")).resolve("child.map"),
        "C[{%b}, {!B}, agent(!B, %b) = waitfor (m() <= agent(_, _))]");
    Files.writeString(
        folder.resolve("parley.toml"),
        "[three.minds]\nwrker = \"worker\"\n[parent.minds]\nd = \"scene:kids/child.map\"\n");
    try (var server = new Served(folder, "")) {
      assertThat(server.send("/conversations", "{\"protocol\":\"parent\"}").status())
          .isEqualTo(422);
      assertThat(server.send("/conversations", START.formatted("late")).status()).isEqualTo(422);
      assertThat(server.send("/questions/lease", "{}").json().field("questions").asList())
          .hasSize(1);
    }
    assertThat(Files.readString(folder.resolve("log"))).contains("child.map: faulty");
  }

  @Test
  void aRunThatIsToldToStopWaitsForAnAnswerThatCannotBeAskedForTwice() throws Exception {
    Files.writeString(
        folder.resolve("pay.map"),
        "decision pay() -> 1..9 once P[{%a}, {!A}, agent(!A, %a) = $v = pay() then result(v, $v)]");
    Files.writeString(
        folder.resolve("slow.sh"),
        "read -r q; touch asked; sleep 2; echo \"$q\" | sed 's/,\"decision.*/,\"value\":7}/'; sleep 60");
    String run =
        "cd '"
            + folder
            + "' && exec \"$root/parley\" run pay.map --journal j.db --mind 'a=exec:sh slow.sh'";
    Process first = Shell.start(run);
    while (!Files.exists(folder.resolve("asked"))) {
      Thread.sleep(10);
    }
    first.toHandle().destroy();
    assertThat(new String(first.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("the same command resumes it");
    assertThat(Shell.run(run).output()).endsWith("done: 0 messages, v = 7\n");
  }
}

package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.runtime.Outcome;
import parley.runtime.Parley;

class AgentsCommandTest {
  private static final Path PROGRAMS = Shell.ROOT.resolve("cli/src/test/resources/agents");

  @TempDir private Path folder;

  private static Invocation agents(String... args) {
    return Invocation.of("agents", (Object[]) args);
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name + ".asl"), text).toString();
  }

  private Invocation run(String program) throws IOException {
    return agents(file("a", program), "--random", "1");
  }

  /** The order between agents is the scheduler's own. */
  private static List<String> byAgent(String output) {
    return output
        .lines()
        .filter(it -> it.matches("\\[(ann|bob)] .*"))
        .sorted(Comparator.comparing(it -> it.substring(0, 5)))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"beliefs", "plans", "data", "talk", "intentions", "rest", "idioms"})
  void aProgramPrintsWhatItDoesOnJason(String name) throws Exception {
    Path sources = PROGRAMS.resolve(name);
    List<String> names =
        Stream.of("ann", "bob").filter(it -> Files.exists(sources.resolve(it + ".asl"))).toList();
    Files.writeString(
        folder.resolve("main.mas2j"),
        "MAS m { agents: %s; aslSourcePath: \"%s\"; }"
            .formatted(String.join("; ", names), sources));
    Files.writeString(
        folder.resolve("logging.properties"),
        "handlers = java.util.logging.ConsoleHandler\njava.util.logging.ConsoleHandler.formatter = jason.runtime.MASConsoleLogFormatter\n");
    String jason = Jason.run(folder).output();
    Invocation parley =
        agents(
            names.stream()
                .map(it -> sources.resolve(it + ".asl").toString())
                .toArray(String[]::new));
    assertThat(parley.err()).isEmpty();
    assertThat(byAgent(jason)).as(jason).hasSizeGreaterThan(8);
    assertThat(String.join("\n", byAgent(parley.out())))
        .isEqualTo(String.join("\n", byAgent(jason)));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "basic: add a belief # !g. +!g <- +b; +b; .print(.count(b)). # 1",
        "basic: delete a belief # b. !g. +!g <- -b; -b; .print(.count(b)). # 0",
        "basic: an event takes an applicable plan # b(2). !g(1). +!g(2) <- .print(no). +!g(X) : b(X) <- .print(no). +!g(X) : b(Y) <- .print(X, Y). # 12",
        "basic: a sequence takes its first step # !g. +!g <- !h; .print(2). +!h <- .print(1). # 1 2",
        "basic: an empty step is passed # !g. +!g <- true; !h; .print(1). +!h. # 1",
        "basic: a send joins the queue # !g. +!g <- .send(a, tell, m(1)); .send(a, tell, m(2)). +m(X) <- .print(X). # 1 2",
        "agent: a message becomes an event # !g. +!g <- .send(a, achieve, h). +!h[source(S)] <- .print(S). # self",
        "agent: any intention may step # !g(1). !g(2). +!g(X) <- .print(X); .print(X); .print(X). # 1 1 2 1 2 2",
        "agent: a finished intention goes # !g. !h. +!g. +!h <- .wait(1); if (not .intend(g)) { .print(gone) }. # gone",
        "change 1: commitments are beliefs # cc(x, y, c(y, x, q), p). !g. +!g <- ?cc(x, y, Q, p); .print(Q). # c(y,x,q)",
        "change 2: commitments are implied # p. !g. +!g : c(x, y, p) & cc(x, y, q, p) & not c(x, y, q) <- .print(yes). # yes",
        "change 3: each update normalises # cc(x, y, q, p). !g. +!g <- +q; .print(.count(c(_, _, _)), .count(cc(_, _, _, _))); +p; .print(.count(c(_, _, _))). # 10 0"
      })
  void figure2(String rule, String program, String printed) throws IOException {
    assertThat(run(program).out().replace("[a] ", "").strip().replace('\n', ' '))
        .as(rule)
        .isEqualTo(printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "+!g <- .create_agent(x, y). # 1:8 # the internal action .create_agent is not supported",
        "+!g <- .prnt(x). # 1:8 # did you mean .print",
        "+!g <- my.action(x). # 1:8 # my.action is not supported",
        "+!g <- move(north). # 1:8 # the action move is not supported",
        "+!g <- .send(a, tel, x). # 1:8 # did you mean tell",
        "+!g <- !n::h. # 1:10 # a namespace is not supported",
        "+!g <- !a |&| !b. # 1:11 # |&| is not supported",
        "{ begin bc(g) } # 1:3 # the directive begin is not supported",
        "{ include(\"a.asl\") } # 1:3 # include itself",
        "+!g <- .print(\"x). # 1:15 # no closing quote",
        "+!g <- .print(x) !h. # 1:18 # expected `.`"
      })
  void whatIsNotSupportedIsRefusedByNameWhenTheFileLoads(String program, String place, String cause)
      throws IOException {
    Invocation result = run(program);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("a.asl:" + place + ": error: ", cause.replace("`.`", "`"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "e(1,2). e(2,3). e(3,4). e(4,5). e(5,6). e(6,7). e(7,8). e(8,9). e(9,10). e(top,a) :- e(Y,3) & Y > 5. e(top,b) :- e(1,2). !g. +!g <- ?e(top,Y); .print(Y). # b",
        "!paid. +!paid <- +paid. +paid <- .fail. -!paid <- .print(recovered). # recovered",
        "!w. !g. +!w <- .wait(n(X) & X * 2 > 3). -!w <- .print(waiter). +!g <- .wait(1); +n(foo); .wait(1); .print(adder). # waiter adder",
        "!g. +!g : .range(5, 10, 1, -1) & not .range(2, 1, 10, 5) <- .send([], askOne, p, A); .print(A). # []",
        "x(math.sqrt(-1)). c(a, b, p). !g. +!g <- .print(on). # on",
        "!g. +!g <- for (.range(I, 1, 50000)) { +price(item(I), I); !!w(I) }; .wait(1); for (.range(I, 1, 50000)) { ?price(item(I), _); +go(I) }. +!w(I) <- .wait(go(I)); if (I == 50000) { .print(all) }. # all"
      })
  void corners(String program, String printed) throws IOException {
    assertThat(run(program).out().replace("[a] ", "").strip().replace('\n', ' '))
        .isEqualTo(printed);
  }

  @Test
  void agentsThatCanNeverMoveSayWhatTheyWaitFor() throws IOException {
    Invocation result =
        agents(
            file("a", "!g.\n+!g <- .send(b, askOne, q(_), A)."),
            file("b", "+?q(X) <- .wait({+go})."));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err())
        .contains(
            "a.asl:2:8: stuck: !a waits for the answer of b to q(_)",
            "stuck: !b waits for the event +go");
  }

  @Test
  void loopsNeedNoRoomQueriesUseAnIndexAndRunawaysMeetALimit() throws IOException {
    assertThat(run("!c(3000000). +!c(0) <- .print(end). +!c(N) <- !c(N - 1).").out())
        .isEqualTo("[a] end\n");
    assertThat(
            run("!g. +!g <- for (.range(I, 1, 100000)) { +b(I, I + 1) }; for (.range(I, 1, 100000)) { ?b(J, I + 1); J == I }; .findall(I, b(I, _), L); ?len(L, N); .print(N).\nlen([], 0). len([_|T], N) :- len(T, M) & N = M + 1.")
                .out())
        .isEqualTo("[a] 100000\n");
    for (String runaway :
        List.of(
            "!g. +!g <- !g; .print(x).",
            "p :- p & q. !g. +!g <- ?p.",
            "!g(a). +!g(X) <- !g(f(X)).",
            "!g. +!g <- X = f(X); .print(X).",
            "!g. +!g <- p(X, A, X) = p(f[X], f[A], A).")) {
      Invocation result = run(runaway);
      assertThat(result.status()).as(runaway).isEqualTo(3);
      assertThat(result.err()).contains("limit of").doesNotContain("bug");
    }
  }

  @Test
  void anAgentIsAMindThatRemembers() throws Exception {
    String bidder =
        file(
            "bidder",
            "last(0).\n+?quote(paint, P)[source(Who)] : last(N) & N < 2 <- -+last(N + 1); .wait(10); P = N + 1.");
    try (var parley = new Parley()) {
      var seen = new ArrayList<String>();
      Outcome outcome =
          parley
              .load(Shell.ROOT.resolve("examples/contract-net.map"))
              .mind("bidder", parley.agentSpeak(Path.of(bidder)))
              .watch(it -> seen.add(it.content()))
              .start()
              .await();
      assertThat(outcome.isDone()).isTrue();
      assertThat(seen).contains("propose(1)", "propose(2)", "refuse()");
      assertThat(
              parley
                  .load(Shell.ROOT.resolve("examples/contract-net.map"))
                  .mind("bidder", parley.agentSpeak(Path.of(file("vague", "quote(_, _)."))))
                  .start()
                  .await()
                  .reason())
          .contains("has no value");
    }
  }

  @Test
  void aFileMayBeSavedOnWindows() throws IOException {
    assertThat(
            run("\uFEFF/* é */\r\n!grüße.\r\n\r\n+!gru\u0308ße <-\r\n  .print(\"é\").\r\n").out())
        .isEqualTo("[a] é\n");
  }
}

package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.commitments.Machine;
import parley.kernel.Bool;
import parley.kernel.Debt;
import parley.kernel.Source;
import parley.kernel.Status;
import parley.kernel.steering.Survey;
import parley.runtime.Conversation;
import parley.runtime.Mind;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Setup;

/** Commitment machines, checked and run. */
class MachinesTest {
  private static final Path CASES = Path.of("src/test/resources/machines");
  private static final Path SHIPPED = Path.of("../examples/machines");

  @AutoClose private final Parley parley = new Parley(1, _ -> {});

  static List<Path> cases() throws IOException {
    try (var files = Files.list(CASES)) {
      return files.sorted().toList();
    }
  }

  private static Machine machine(String text) {
    return Machine.compile(new Source("m.cm", "machine M\n" + text));
  }

  private static Mind script(Object... answers) {
    var left = new ArrayDeque<>(List.of(answers));
    return Mind.instant(_ -> left.isEmpty() ? "done" : left.remove());
  }

  private static List<String> ledger(Conversation conversation) {
    return conversation.ledger().join().stream()
        .map(debt ->
            debt
                + ": "
                + debt.history().stream()
                    .map(it -> it.event() + " " + (it.by() == null ? "first" : it.by().content()))
                    .toList())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachCaseGetsItsVerdict(Path file) throws IOException {
    String expected = Files.readAllLines(file).getFirst().replace("// expect: ", "");
    for (Checker checker : List.of(Checker.of(file), Checker.of(file).unreduced())) {
      Report report = checker.all().check();
      assertThat(
              report.faults().isEmpty()
                  ? report.verdict().toString()
                  : report.faults().stream().map(Fault::kind).collect(Collectors.joining(" ")))
          .isEqualTo(expected);
    }
  }

  @Test
  void netBillIsFigure1() {
    Survey survey = Checker.of(CASES.resolve("netbill.cm")).check().survey();
    assertThat(survey.figures()).hasToString("{states=16, transitions=32, final=10, contested=7}");
    assertThat(survey.monotonic()).isTrue();
  }

  @Test
  void aReportNamesTheDebtAndTheRace() {
    assertThat(Checker.of(CASES.resolve("empty-promise.cm")).check().toString())
        .contains(
            "stuck: !seller owes !buyer refunded, and nobody can act",
            "unreachable: no final state");
    assertThat(Checker.of(CASES.resolve("busywork.cm")).check().toString())
        .contains("endless: !seller owes !buyer delivered", "and then, for ever");
    assertThat(Checker.of(CASES.resolve("last-word.cm")).check().toString())
        .contains("only !buyer has: high", "not locally monotonic: askLow");
    assertThat(
            Checker.of(
                    machine(
                        "roles a\ndecline(a) : not sold => declined\nsell(a) : not declined => sold\ngoal sold"))
                .check()
                .assertOk()
                .toString())
        .contains("shortfall", "after decline");
  }

  @Test
  void theValuesThatAMachineSpeaksOfAreTried() throws Exception {
    assertThat(
            Checker.of(
                    machine(
                        "roles a, b\ninitially CC(b, a, paid(30), p)\npay(a, $n: 1..200) : not settled => paid($n) & settled"))
                .check()
                .faults())
        .map(Fault::kind)
        .containsExactly("stuck");
    Machine machine =
        machine(
            "roles a, b\nturns ordered\ninitially C(a, b, paid(30))\nask(a, $n) => asked($n)\npay(a, $n) : asked($n) => paid($n)\ngoal paid(30)");
    assertThat(Checker.of(machine).check().assertOk().toString())
        .contains("only for $n = 30, 1 or 2");
    assertThat(parley.setUp(machine).random(1).start().await().isDone()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bid(a, $n) : not (closed | seen($n)) => seen($n) & closed\ngoal never",
        "turns ordered\ninitially C(a, b, p) within 2s\non(a) => lit\noff(a) => -lit\ngoal never"
      })
  void theRandomMindComesToAnEnd(String text) throws Exception {
    assertThat(parley.setUp(machine("roles a, b\n" + text)).random(1).start().await().isDone())
        .isTrue();
  }

  @Test
  void aLongPreconditionNeedsNoStack() throws Exception {
    String facts =
        IntStream.range(0, 3000).mapToObj(i -> "p" + i).collect(Collectors.joining(" & "));
    assertThat(
            parley
                .setUp(
                    machine("roles a\ninitially " + facts + "\ngo(a) : " + facts + " => q\ngoal q"))
                .random(1)
                .start()
                .await()
                .result("goal"))
        .isEqualTo(Bool.TRUE);
  }

  @Test
  void onlyWhatIsOpenIsClosed() {
    assertThat(
            Checker.of(
                    machine(
                        "roles a, b, c\nturns ordered\ninitially C(a, c, p)\nforgive(c) => release C(a, c, p) & forgiven\nhand(a) : forgiven => delegate C(a, c, p) to b & handed"))
                .check()
                .faults())
        .isEmpty();
    assertThatThrownBy(() -> machine("roles a, b\nescape(a) => released(C(a, b, p))"))
        .hasMessageContaining("cannot add the fact that closes");
    assertThatThrownBy(() -> machine("roles a\ngo(a, $x: 1..100, $y: 1..100, $z: 1..100) => p"))
        .hasMessageContaining("100,000 ways");
  }

  @Test
  void anHeirThatAlreadyOwesGetsNoMoreTime() throws Exception {
    Conversation conversation =
        parley
            .setUp(
                machine(
                    "roles a, b, c\ninitially C(a, c, p) within 3d & C(b, c, p) & C(c, a, t) within 2d\nhand(a) : breached(C(c, a, t)) => delegate C(a, c, p) to b"))
            .random(1)
            .start();
    conversation.await();
    assertThat(conversation.ledger().join().get(1).since())
        .isEqualTo(Duration.ofDays(3).toMillis());
  }

  @Test
  void runsWithNoBoundAreNeverOk() {
    assertThat(Checker.of(machine("roles a, b\non(a) => lit\noff(a) => -lit")).check().verdict())
        .isEqualTo(Verdict.INCOMPLETE);
    Checker.of(machine("roles a, b\nturns ordered\non(a) => lit\noff(a) => -lit"))
        .check()
        .assertOk();
  }

  @ParameterizedTest
  @ValueSource(strings = {"netbill", "order", "escrow", "service"})
  void whatIsShippedIsProvedAndReachesItsGoalUnder1000Seeds(String name) throws Exception {
    Path file = SHIPPED.resolve(name + ".cm");
    assertThat(Checker.of(file).check().assertOk().warnings()).isEmpty();
    Setup setup = parley.load(file);
    assertThat(setup.protocol().warnings()).isEmpty();
    for (int seed = 0; seed < 1000; seed++) {
      assertThat(setup.random(seed).start().await().result("goal"))
          .as("seed %d", seed)
          .isEqualTo(Bool.TRUE);
    }
  }

  /** The run and the search share the rules of facts, but each delivers messages in its own way. */
  @Test
  void noRunHasAFaultThatTheSearchHasMissed() throws Exception {
    var verdicts = new TreeMap<String, Integer>();
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      Supplier<String> fact =
          () -> List.of("p", "q", "r", "C(a, b, p)", "CC(b, c, q, r)").get(random.nextInt(5));
      var text =
          new StringBuilder(
              "roles a, b, c\nturns "
                  + List.of("free", "free", "ordered", "alternating").get(seed % 4));
      for (int i = 0; i < 4; i++) {
        text.append(
            "\nx%d(%s) : not did%1$d & (%s%s) => did%1$d & %s%s"
                .formatted(
                    i,
                    "abc".charAt(random.nextInt(3)),
                    random.nextBoolean() ? "not " : "true | ",
                    fact.get(),
                    random.nextInt(4) == 0 ? "-" : "",
                    fact.get()));
      }
      Machine machine = machine(text.toString());
      Report report = Checker.of(machine).all().check();
      assertThat(report.gap()).isNull();
      List<String> kinds = report.faults().stream().map(Fault::kind).toList();
      (kinds.isEmpty() ? List.of("ok") : kinds)
          .forEach(kind -> verdicts.merge(kind, 1, Integer::sum));
      for (int run = 0; run < 20; run++) {
        assertThat(parley.setUp(machine).random(run).start().await().diagnostics())
            .as("%s", text)
            .allMatch(it -> kinds.contains(it.kind()));
      }
      Report sampled = Checker.of(machine).all().simulate(20, seed);
      assertThat(sampled.faults()).allMatch(it -> kinds.contains(it.kind()));
    }
    assertThat(verdicts).containsKeys("ok", "stuck", "refused", "diverged");
  }

  @Test
  void receivingAtOnceLosesNoFaultWhereActionsOnlyAdd() {
    var verdicts = new HashSet<Verdict>();
    for (int seed = 0; seed < 150; seed++) {
      var random = new Random(seed);
      Supplier<String> fact =
          () ->
              List.of("p", "q", "r", "C(a, b, p)", "CC(b, c, q, r)", "CC(c, a, C(a, b, p), q)")
                  .get(random.nextInt(6));
      Machine machine =
          machine(
              "roles a, b, c\ngoal p & r"
                  + IntStream.range(0, 4)
                      .mapToObj(i ->
                          "\nx%d(%s) : %s => %s & %s"
                              .formatted(
                                  i,
                                  "abc".charAt(random.nextInt(3)),
                                  random.nextBoolean() ? "true" : fact.get(),
                                  fact.get(),
                                  fact.get()))
                      .collect(Collectors.joining()));
      Report full = Checker.of(machine).all().unreduced().check();
      assertThat(Checker.of(machine).all().check().faults())
          .map(Fault::kind)
          .isEqualTo(full.faults().stream().map(Fault::kind).toList());
      verdicts.add(full.verdict());
    }
    assertThat(verdicts).containsExactlyInAnyOrder(Verdict.OK, Verdict.FAULTY);
    Checker.of(
            machine(
                "roles a, b, c"
                    + IntStream.range(0, 10)
                        .mapToObj(i -> "\nx%d(%s) => p%1$d".formatted(i, "abc".charAt(i % 3)))
                        .collect(Collectors.joining())))
        .check()
        .assertOk();
  }

  @Test
  void aMindSeesTheEnabledActionsAndTheStateAndMayAnswerInAnyForm() throws Exception {
    var seen = new ArrayList<String>();
    var answers =
        new ArrayDeque<>(
            List.of(
                "pay(o2, 5)", "pay", Map.of("pay", List.of("o1", 30)), List.of("tip", 2), "done"));
    Outcome outcome =
        parley
            .setUp(
                machine(
                    "roles buyer, seller\ninitially ordered(o1)\npay(buyer, $order, $amount: number) : ordered($order) & not paid($order, _) => paid($order, $amount)\ntip(buyer, $n: 1..2) : paid(_, _) => tipped($n)\ngoal paid(o1, 30)"))
            .mind(
                "buyer",
                Mind.instant(question -> {
                  seen.add(question.args().toString());
                  return answers.remove();
                }))
            .start()
            .await();
    assertThat(new LinkedHashSet<>(seen))
        .containsExactly(
            "[[pay(o1, $amount)], [ordered(o1)]]",
            "[[tip(1), tip(2)], [ordered(o1), paid(o1, 30)]]",
            "[[tip(1)], [ordered(o1), paid(o1, 30), tipped(2)]]");
    assertThat(outcome).returns(2L, Outcome::messages).returns(Bool.TRUE, it -> it.result("goal"));
  }

  @Test
  void aDeadlinePassesAndTheLedgerTellsAll() throws Exception {
    Conversation conversation =
        parley
            .load(SHIPPED.resolve("service.cm"))
            .random(1)
            .mind("provider", script("sign", "handOver", "wait", "wait"))
            .mind("contractor", script("wait"))
            .mind("customer", script("report", "waive"))
            .start();
    assertThat(conversation.await())
        .returns(true, Outcome::isDone)
        .returns(Bool.FALSE, it -> it.result("goal"));
    assertThat(ledger(conversation))
        .containsExactly(
            "!provider owes !customer mended if reported: [made sign(), detached report(), delegated handOver()]",
            "!provider owes !customer credited if breached(C(provider, customer, mended)): [made sign(), superseded breach(C(contractor, customer, mended))]",
            "!provider owes !customer credited if breached(C(contractor, customer, mended)): [made sign(), detached breach(C(contractor, customer, mended)), released waive()]",
            "!contractor owes !customer mended if reported: [made handOver(), detached handOver(), breached breach(C(contractor, customer, mended))]");
    List<Debt> debts = conversation.ledger().join();
    assertThat(debts.getLast().since())
        .isEqualTo(debts.getFirst().due())
        .isEqualTo(Duration.ofHours(4).toMillis());
  }

  @ParameterizedTest
  @CsvSource({
    "offer, promise, pay, 1",
    "promise, offer, pay, 1",
    "offer, pay, promise, 1",
    "offer, promise, done, 5"
  })
  void ofTwoDeadlinesForOneDebtTheEarlierHolds(String first, String second, String third, int hours)
      throws Exception {
    Conversation conversation =
        parley
            .setUp(
                machine(
                    "roles a, b\noffer(a) => CC(a, b, paid, p) within 1h & offered\npromise(a) => C(a, b, p) within 5h & promised\npay(a) => paid"))
            .random(1)
            .mind("a", script(first, second, third))
            .start();
    assertThat(conversation.await().isDone()).isTrue();
    assertThat(conversation.ledger().join())
        .filteredOn(it -> it.state().equals("breached"))
        .map(Debt::since)
        .containsExactly(Duration.ofHours(hours).toMillis());
  }

  @Test
  void aCancelledConversationListsWhatWasLeftOpen() throws Exception {
    var asked = new CountDownLatch(1);
    Conversation conversation =
        parley
            .setUp(
                machine(
                    "roles a, b, c\ninitially C(a, b, p) within 7d & CC(b, a, p, q)\nsell(b) => assign C(a, b, p) to c\ngo(a) : C(a, c, p) => p & q"))
            .mind("b", script("sell"))
            .mind("a", (_, _) -> asked.countDown())
            .start();
    asked.await();
    assertThat(ledger(conversation)).contains("!a owes !b p: [made first, assigned sell()]");
    conversation.cancel();
    assertThat(conversation.await().reason())
        .endsWith("left open: !b owes !a q if p\n  left open: !a owes !c p");
  }

  @Test
  void aDebtorThatWillNotActIsStuck() throws Exception {
    Outcome outcome =
        parley
            .setUp(machine("roles a, b\ninitially C(a, b, p)\ngo(a) => p"))
            .mind("a", script())
            .start()
            .await();
    assertThat(outcome.status()).isEqualTo(Status.STUCK);
    assertThat(outcome.reason()).contains("!a owes !b p", "!a could act, and has said done");
  }
}

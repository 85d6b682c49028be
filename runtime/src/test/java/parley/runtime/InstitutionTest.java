package parley.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.kernel.Status;

class InstitutionTest extends WithParley {
  private Setup parent(String range, Setup child) {
    return solo(
            "decision d($n) -> " + range, "$v = d(20) then result(r, $v) or result(r, declined)")
        .mind("d", child);
  }

  private Setup child(String body) {
    return solo("input n -> number\ndecision pay() -> 1..1 once", body);
  }

  @Test
  void parametersBecomeInputsAndTheResultOfThatNameIsTheAnswer() throws Exception {
    Outcome outcome =
        run(
            parent(
                "number",
                child("m() => agent(!A, _) then result(other, 0) then result(d, add(n(), 1))")));
    assertThat(outcome.results()).hasToString("{r=21}");
    assertThat(outcome.messages()).isZero();
  }

  @Test
  void doneWithNoSuchResultIsFail() throws Exception {
    assertThat(run(parent("number or fail", child("e"))).result("r")).hasToString("declined");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fail()|ended failed",
        "waitfor fail()|ended stuck",
        "result(d, word)|word is not a number"
      })
  void anyOtherEndingIsABrokenMind(String body, String reason) throws Exception {
    Outcome outcome = run(parent("number or fail", child(body)));
    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.reason()).contains("3 times", reason);
  }

  @Test
  void aChildThatHasAskedAOnceDecisionIsNotStartedAgain() throws Exception {
    var payments = new AtomicInteger();
    assertThat(
            run(parent(
                    "number",
                    child("pay() then fail()").mind("a", _ -> payments.incrementAndGet())))
                .status())
        .isEqualTo(Status.ERROR);
    assertThat(payments).hasValue(1);
  }

  @Test
  void aChildThatIsStartedAgainAsksTheSameQuestionsUnderTheSameIds() throws Exception {
    var ids = new ConcurrentLinkedQueue<String>();
    Setup unlucky =
        child("charge(1) then charge(1) then fail()").mind("a", question -> ids.add(question.id()));
    assertThat(run(parent("any", unlucky)).status()).isEqualTo(Status.ERROR);
    assertThat(ids).hasSize(6);
    assertThat(ids.stream().distinct()).hasSize(2);
  }

  @Test
  void aChangeToAChildReachesItsParentsLaterStarts() throws Exception {
    Setup child = child("$v = think() then result(d, $v)").mind("a", _ -> 1);
    Setup parent = parent("any", child);
    assertThat(run(parent).result("r")).hasToString("1");
    child.mind("a", _ -> 2);
    assertThat(run(parent).result("r")).hasToString("2");
  }

  @Test
  void attemptsDoNotMultiplyDownTheLevels() throws Exception {
    var attempts = new AtomicInteger();
    Setup broken = solo("decision x() -> 1..1", "x()").mind("a", _ -> -attempts.incrementAndGet());
    assertThat(run(parent("any", parent("any", broken))).reason()).contains("broke on x 3 times");
    assertThat(attempts).hasValue(3);
  }

  @Test
  void childrenSpendTheirParentsBudget() throws Exception {
    Setup twoMessages = child("m() => agent(!A, _) then m() => agent(!A, _) then result(d, 1)");
    Setup parent =
        solo("decision d($n) -> any", "m() => agent(!A, _) then for $i in [1, 2] d($i) or e")
            .mind("d", twoMessages);
    assertThat(run(parent.budget(Budget.DEFAULT.withMessages(5))).messages()).isEqualTo(1);
    assertThat(run(parent.budget(Budget.DEFAULT.withMessages(4))).reason())
        .contains("budget of 4 messages");
  }

  @Test
  void cancellationAndDeadlinesReachTheQuestionsOfGrandchildren() throws Exception {
    var asked = new CountDownLatch(2);
    var withdrawn = new CountDownLatch(2);
    Mind silent =
        (_, reply) -> {
          reply.onClose(withdrawn::countDown);
          asked.countDown();
        };
    Setup middle = parent("any", child("think()").mind("a", silent));
    assertThat(run(parent("any within 100ms", middle)).result("r")).hasToString("declined");
    Conversation conversation = parent("any", middle).start();
    asked.await();
    conversation.cancel();
    assertThat(conversation.await().status()).isEqualTo(Status.CANCELLED);
    assertThat(withdrawn.getCount()).isZero();
  }

  @Test
  void aChildSharesItsParentsSimulatedTimeAndSeed() throws Exception {
    Setup sleepy = child("pay() then waitfor fail() timeout 2h (result(d, 1))");
    assertThat(run(parent("any within 3h", sleepy).random(1)).result("r")).hasToString("1");
    assertThat(run(parent("any within 1h", sleepy).random(1)).result("r")).hasToString("declined");
  }

  @Test
  void aBusyChildDoesNotStarveItsParent() throws Exception {
    Setup parent =
        parent("any within 30ms", child("agent()"))
            .budget(Budget.DEFAULT.withSteps(Long.MAX_VALUE));
    assertThat(run(parent).result("r")).hasToString("declined");
  }

  @Test
  void aSceneMayAnswerItselfUpToALimit() throws Exception {
    Setup sum =
        solo(
            "input n -> number\ndecision d($n) -> number",
            "eq(n(), 0) then result(d, 0) or $less = d(sub(n(), 1)) then result(d, add(n(), $less))");
    sum.mind("d", sum);
    assertThat(sum.start(Map.of("n", 100)).await().result("d").asLong()).isEqualTo(5050);
    assertThat(sum.start(Map.of("n", -1)).await().reason())
        .contains("scenes nest deeper than the limit of 100");
  }

  @Test
  void aChildThatCannotRunIsRefusedBeforeTheStart() {
    assertThatThrownBy(parent("any", solo("input size -> number", "think()"))::start)
        .hasMessageContainingAll("needs the input $size", "no mind answers think");
  }
}

package parley.runtime;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Type;

class MindTest extends WithParley {
  @Test
  void blockingMindsRunSideBySideOnVirtualThreads() throws Exception {
    var everyone = new CountDownLatch(5000);
    Decider meeting =
        _ -> {
          everyone.countDown();
          everyone.await();
          return Thread.currentThread().isVirtual() ? 1 : 99;
        };
    assertThat(run(sample("contract-net", Map.of("bidder", 5000)).mind("bidder", meeting)).isDone())
        .isTrue();
  }

  @Test
  void anAsynchronousMindAnswersFailsOrBreaks() throws Exception {
    assertThat(
            run(asking("1..3").mind("a", Mind.async(_ -> CompletableFuture.supplyAsync(() -> 2))))
                .result("r"))
        .hasToString("2");
    assertThat(
            run(asking("1..3 or fail")
                    .mind("a", Mind.async(_ -> CompletableFuture.completedFuture(Mind.fail("no")))))
                .result("r"))
        .hasToString("declined");
    assertThat(
            run(asking("1..3 or fail")
                    .mind(
                        "a",
                        Mind.async(_ -> CompletableFuture.failedFuture(new IOException("down")))))
                .reason())
        .contains("IOException: down");
  }

  static Stream<Decider> brokenMinds() {
    return Stream.of(
        _ -> 4,
        _ -> "2",
        _ -> null,
        _ -> new Object(),
        _ -> Mind.fail("not allowed"),
        _ -> {
          throw new StackOverflowError();
        });
  }

  @ParameterizedTest
  @MethodSource("brokenMinds")
  void aBrokenMindGetsThreeAttemptsUnderOneIdAndItsOrIsNotTaken(Decider broken) throws Exception {
    var ids = new ConcurrentLinkedQueue<String>();
    Outcome outcome =
        run(
            asking("1..3")
                .mind(
                    "a",
                    question -> {
                      ids.add(question.id());
                      return broken.decide(question);
                    }));
    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.results()).isEmpty();
    assertThat(outcome.reason()).contains("the mind of !A (%a) broke on d 3 times");
    assertThat(ids).hasSize(3).containsOnly(ids.peek());
  }

  @Test
  void aMindThatRecoversIsNotHeldToAccount() throws Exception {
    var attempts = new AtomicInteger();
    Setup setup =
        asking("1..3")
            .mind("a", _ -> 6 - attempts.incrementAndGet())
            .budget(Budget.DEFAULT.withQuestions(1));
    assertThat(run(setup).result("r")).hasToString("3");
  }

  @Test
  void withADeadlineABrokenMindIsRetriedUntilThenAndTheCallFails() throws Exception {
    var attempts = new AtomicInteger();
    Setup setup =
        asking("1..3 within 1d")
            .random(1)
            .mind("a", Mind.instant(_ -> -attempts.incrementAndGet()));
    assertThat(run(setup).result("r")).hasToString("declined");
    assertThat(attempts.get()).isBetween(10, 50);
  }

  @ParameterizedTest
  @CsvSource({"once, error", "within 300ms once, done"})
  void aDecisionMarkedOnceIsNeverAskedTwice(String marks, String status) throws Exception {
    var attempts = new AtomicInteger();
    assertThat(run(asking("1..3 " + marks).mind("a", _ -> -attempts.incrementAndGet())).status())
        .hasToString(status);
    assertThat(attempts).hasValue(1);
  }

  @Test
  void aWithdrawnQuestionInterruptsItsMind() throws Exception {
    var interrupted = new CountDownLatch(2);
    var thinking = new CountDownLatch(2);
    Decider dreamer =
        _ -> {
          thinking.countDown();
          try {
            Thread.sleep(Duration.ofDays(1));
          } finally {
            interrupted.countDown();
          }
          return 1;
        };
    assertThat(run(asking("1..3 within 20ms").mind("a", dreamer)).result("r"))
        .hasToString("declined");
    Conversation conversation = asking("1..3").mind("a", dreamer).start();
    thinking.await();
    conversation.cancel();
    assertThat(interrupted.await(60, SECONDS)).isTrue();
  }

  @Test
  void aLateOrRepeatedAnswerSettlesNothing() throws Exception {
    var replies = new LinkedBlockingQueue<Reply>();
    Conversation conversation =
        solo(
                "decision late() -> any within 20ms\ndecision d() -> any",
                "(late() or e) then $x = d() then $y = d() then result(r, [$x, $y])")
            .mind("a", (_, reply) -> replies.add(reply))
            .start();
    Reply late = replies.take();
    Reply first = replies.take();
    late.answer(0);
    first.answer(1);
    Reply second = replies.take();
    first.answer(9);
    first.broke("too late to matter");
    second.answer(2);
    assertThat(conversation.await().result("r")).hasToString("[1, 2]");
  }

  @Test
  void anAttemptThatIsOverCannotBreakTheNext() throws Exception {
    var replies = new LinkedBlockingQueue<Reply>();
    Conversation conversation =
        asking("any or fail").mind("a", (_, reply) -> replies.add(reply)).start();
    Reply first = replies.take();
    first.broke(null);
    Reply second = replies.take();
    first.broke("stale");
    second.answer(Mind.fail(null));
    assertThat(conversation.await().result("r")).hasToString("declined");
    assertThat(log).hasSize(1);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void sneak(Throwable checked) throws T {
    throw (T) checked;
  }

  @Test
  void anUndeclaredCheckedExceptionTakesNoThreadDown() throws Exception {
    for (int i = 0; i < 3; i++) {
      assertThat(
              run(asking("any once").mind("a", (_, _) -> sneak(new IOException("mind")))).reason())
          .contains("IOException: mind");
      assertThat(
              run(sample("ping-pong", Map.of()).watch(_ -> sneak(new IOException("watcher"))))
                  .reason())
          .contains("IOException: watcher");
      Conversation waiting = asking("any").mind("a", (_, _) -> {}).start();
      waiting.onEnd(_ -> sneak(new IOException("listener")));
      waiting.cancel();
      assertThat(waiting.await().status()).isEqualTo(Status.CANCELLED);
    }
  }

  @Test
  void aQuestionTellsAllThatAMindNeeds() throws Exception {
    var seen = new CompletableFuture<Question>();
    Conversation conversation =
        solo("role %a \"Be brief.\"\ndecision d($x) -> any \"Doc.\"", "d(7)")
            .mind("a", seen::complete)
            .start();
    Question question = seen.get();
    assertThat(
            List.of(
                question.agent(),
                question.role(),
                question.decision(),
                question.instructions(),
                question.declaration().doc()))
        .containsExactly("A", "a", "d", "Be brief.", "Doc.");
    assertThat(question.arg("x").asLong()).isEqualTo(7);
    assertThat(question.conversation()).isEqualTo(conversation.id());
    try (var other = new Parley()) {
      assertThat(other.setUp(solo("", "e").protocol()).start().id())
          .isNotEqualTo(conversation.id());
    }
  }

  @Test
  void theMostExactBindingWinsUnlessOverridden() throws Exception {
    Setup setup = asking("text");
    for (String who : List.of("%a", "!A", "d", "a.d", "A.d")) {
      setup.mind(who, _ -> who).mind("a", _ -> "%a");
      assertThat(run(setup).result("r").asText()).isEqualTo(who);
    }
    assertThat(run(setup.overriding().mind("a", _ -> "later")).result("r").asText())
        .isEqualTo("later");
  }

  @Test
  void aMissingOrMisspeltMindIsRefusedBeforeTheStart() {
    Setup clinic = sample("clinic", Map.of()).mind("doctor.findSlot", _ -> "monday");
    assertThatThrownBy(clinic::start)
        .hasMessageContainingAll("describeSymptoms for %patient", "chooseSpecialist for %doctor")
        .hasMessageNotContaining("answers findSlot");
    assertThatThrownBy(() -> clinic.mind("docter", _ -> 1))
        .hasMessageContaining("did you mean doctor?");
    assertThatThrownBy(() -> clinic.mind("Doc.findSlop", _ -> 1))
        .hasMessageContaining("did you mean findSlot?");
  }

  @Test
  void randomAnswersCoverTheirRangeAndStayInIt() throws Exception {
    Setup setup = asking("{n: -1..1, who: %a, days: [{mon, tue}; 1..1]} or fail").random(3);
    var seen = new HashSet<Term>();
    for (int i = 0; i < 200; i++) {
      seen.add(run(setup).result("r"));
    }
    assertThat(seen).hasSize(3 * 2 + 1);
    assertThat(run(asking("[-9223372036854775808..9223372036854775807; 9..9]").random(1)).isDone())
        .isTrue();
  }

  @Test
  void aPersonGetsAnotherChanceAfterASlip() throws Exception {
    var prompts = new StringWriter();
    byte[] typed =
        "\uFEFFsunday\r\n\r\n  friday \r\nça pique\nfail".getBytes(StandardCharsets.UTF_8);
    var said = new ArrayList<String>();
    Setup clinic =
        sample("clinic", Map.of())
            .otherwise(new Person(new ByteArrayInputStream(typed), new PrintWriter(prompts)));
    assertThat(run(clinic.watch(message -> said.add(message.content()))).isDone()).isTrue();
    assertThat(said)
        .containsExactly("ask(visit)", "booked(friday)", "report(\"ça pique\")", "discharged()");
    assertThat(prompts.toString())
        .contains(
            "!Doc decides findSlot",
            "A free slot",
            "$patient = !Pat",
            "{monday, friday} or fail> ",
            "sunday is not one of");
    assertThat(run(clinic).reason()).contains("standard input has ended");
  }

  @Test
  void whatAPersonTypedForAWithdrawnQuestionDoesNotAnswerTheNext() throws Exception {
    var prompts = new StringWriter();
    try (var keys = new PipedOutputStream()) {
      Conversation conversation =
          solo(
                  "decision late() -> text within 300ms\ndecision d() -> text",
                  "(late() or e) then $v = d() then result(r, $v)")
              .mind("a", new Person(new PipedInputStream(keys), new PrintWriter(prompts)))
              .start();
      eventually(() -> prompts.toString().contains("late is withdrawn"));
      keys.write("stale\nfresh\n".getBytes(StandardCharsets.UTF_8));
      keys.flush();
      assertThat(conversation.await().result("r").asText()).isEqualTo("fresh");
    }
  }

  @Test
  void typedValuesAreJsonOrSceneNotationOrBareText() {
    assertThat(
            Stream.of("42", "\"a b\"", "a b", "[a, {k: 1}]", "{\"k\": null}", "5m", "[oops")
                .map(typed -> TypedValues.read(typed, Type.Basic.ANY).toString()))
        .containsExactly(
            "42", "\"a b\"", "\"a b\"", "[a, {k: 1}]", "{k: null}", "\"5m\"", "\"[oops\"");
    assertThat(TypedValues.read("[42]", Type.Basic.TEXT).asText()).isEqualTo("[42]");
  }
}

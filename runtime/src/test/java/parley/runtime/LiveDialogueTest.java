package parley.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SubmissionPublisher;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parley.dialogue.Change;
import parley.dialogue.LazyList;
import parley.dialogue.Messages;
import parley.dialogue.Script;
import parley.dialogue.Step;
import parley.dialogue.Turn;
import parley.kernel.Message;
import parley.kernel.Status;
import parley.kernel.Symbol;
import parley.kernel.Term;

class LiveDialogueTest {
  private static final Step<Term, Term, Term> PASS = Step.forward();

  private final BlockingQueue<String> log = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> seen = new LinkedBlockingQueue<>();
  private final Parley parley = new Parley(2, log::add);

  @AfterEach
  void close() {
    parley.close();
  }

  private static Script<Term, Term, Term> ring(String... partners) {
    var script = new Script<Term, Term, Term>().step("pass", PASS);
    List.of(partners).forEach(name -> script.partner(name, "pass"));
    return script;
  }

  private LiveDialogue watched(Script<Term, Term, Term> script) {
    return parley.dialogue("hub", script, 0).watch("client", it -> seen.add(it.toString()));
  }

  private List<String> next(int count) throws InterruptedException {
    var all = new ArrayList<String>();
    while (all.size() < count) {
      all.add(seen.take());
    }
    return all;
  }

  @Test
  void itsPartnersCanBeJavaStrobeAgentSpeakAndAProcess(@TempDir Path folder) throws Exception {
    Function<String, Step<Term, Term, Term>> as =
        name -> Step.map(it -> Messages.of(name, Messages.arg(it, 0)));
    var script =
        new Script<Term, Term, Term>()
            .partner("client", as.apply("add"))
            .partner(
                "java",
                Step.map(
                    it -> Messages.of("order", List.of(new Symbol("square"), Messages.arg(it, 0)))))
            .partner("strobe", as.apply("half"))
            .partner("bdi", as.apply("minus"))
            .partner("process", PASS);
    LiveDialogue hub =
        watched(script)
            .partner(
                "java",
                parley.resident(
                    "adder",
                    (it, context) -> context.reply("sum", it.args().getFirst().asLong() + 1)))
            .partner(
                "strobe",
                parley.strobe("tutor", Files.writeString(folder.resolve("t.scm"), "")).resident())
            .partner(
                "bdi",
                parley.agentSpeak(
                    Files.writeString(folder.resolve("b.asl"), "half(X, Y) :- Y = X / 2.")))
            .partner(
                "process",
                parley.process(
                    "python3 -uc 'import sys, json\nfor l in sys.stdin: q = json.loads(l); print(json.dumps({\"id\": q[\"id\"], \"value\": -q[\"args\"][0]}))'"))
            .start();
    hub.input("client", 3).input("client", 9).input("client", Messages.FINISHED);
    assertThat(next(2)).containsExactly("-8", "-50");
    assertThat(hub.await())
        .extracting(Outcome::status, Outcome::messages)
        .containsExactly(Status.DONE, 10L);
  }

  @Test
  void aPersonIsAskedForADetailOnlyWhenItIsNeeded() throws Exception {
    var screen = new StringWriter();
    var person =
        new Person(
            new ByteArrayInputStream("Oslo\n".getBytes(StandardCharsets.UTF_8)),
            new PrintWriter(screen));
    var script =
        new Script<Term, Term, Term>()
            .partner(
                "traveller", (trip, _) -> Turn.last(trip.drop(2), LazyList.empty(), trip.get(1)));
    LiveDialogue hub = parley.dialogue("hub", script, 0).partner("traveller", person).start();
    hub.input("traveller", Messages.later(Messages.of("date")))
        .input("traveller", Messages.later(Messages.of("city")));
    assertThat(hub.await().result("state").asText()).isEqualTo("Oslo");
    assertThat(screen.toString()).contains("decides city").doesNotContain("date");
  }

  @Test
  void aPartnerThatIsSilentOrThrowsShowsUpInItsStream() throws Exception {
    Resident moody =
        parley.resident(
            "moody",
            (message, _) -> {
              if (message.performative().equals("crash")) {
                throw new IllegalStateException("no");
              }
            });
    LiveDialogue hub =
        watched(ring("client", "moody"))
            .partner("moody", moody)
            .deadline("moody", Duration.ofMillis(30))
            .start();
    hub.input("client", 1);
    assertThat(seen.take()).isEqualTo("silence");
    hub.deadline("moody", Duration.ofDays(1)).input("client", Messages.of("crash"));
    assertThat(seen.take()).startsWith("failed(\"moody threw java.lang.IllegalStateException: no");
    assertThat(hub.input("client", 2).await().status()).isEqualTo(Status.DONE);
    assertThat(log).anyMatch(it -> it.equals("hub drops tell(2) for moody, who has gone"));
  }

  @Test
  void aMindsAnswersComeInOrderAndSayWhetherItRefusedOrBroke() throws Exception {
    var replies = new LinkedBlockingQueue<Reply>();
    var script =
        new Script<Term, Term, Term>()
            .partner("client", (inputs, state) -> Turn.next(inputs.drop(3), inputs.take(3), state))
            .partner("mind", (inputs, state) -> Turn.last(inputs.drop(3), inputs.take(3), state));
    watched(script)
        .partner("mind", (_, reply) -> replies.add(reply))
        .start()
        .input("client", 1)
        .input("client", 2)
        .input("client", 3);
    List<Reply> three = List.of(replies.take(), replies.take(), replies.take());
    three.get(2).broke("on fire");
    three.get(1).answer(Mind.fail("no"));
    three.get(0).answer(7);
    assertThat(next(3)).containsExactly("7", "fail(\"no\")", "failed(\"on fire\")");
  }

  @Test
  void callersGetTheirOwnAnswers() throws Exception {
    Resident negator =
        parley.resident(
            "negator", (it, context) -> context.reply("tell", -it.args().getFirst().asLong()));
    LiveDialogue hub =
        parley
            .dialogue("hub", ring("client", "negator"), 0)
            .callers("client")
            .partner("negator", negator)
            .start();
    var replies = new ArrayList<CompletableFuture<Message>>();
    for (int i = 0; i < 5_000; i++) {
      replies.add(hub.resident().ask("negate", i));
    }
    for (int i = 0; i < 5_000; i++) {
      assertThat(replies.get(i).get().content()).isEqualTo("answer(" + -i + ")");
    }
  }

  @Test
  void noCallerCanEndTheStreamOrPutAMessageOff() throws Exception {
    Resident hub = parley.dialogue("hub", ring("client"), 0).callers("client").start().resident();
    assertThat(hub.ask("finished").get().performative()).isEqualTo("fail");
    assertThat(hub.ask("later", 1).get().performative()).isEqualTo("fail");
    assertThat(hub.ask("echo", 1).get().content()).isEqualTo("echo(1)");
  }

  @Test
  void aDialogueThatFailsAndASenderThatStopsShowUpInTheirStreams() throws Exception {
    var wrong = new Script<Term, Term, Term>().partner("hub", Step.map(it -> Term.of(it.asText())));
    watched(ring("client", "inner"))
        .partner("inner", parley.dialogue("inner", wrong, 0).start().resident())
        .start()
        .input("client", 1);
    assertThat(seen.take())
        .startsWith("failed(\"inner has ended with failed: the step hub for hub");

    LiveDialogue hub = parley.dialogue("hub", ring("guest"), 0).start();
    Resident guest =
        parley.resident(
            "guest",
            (it, context) -> {
              if (it.sender().isEmpty()) {
                context.send(hub.resident(), "hello");
              } else {
                context.self().stop();
              }
            });
    guest.tell("go");
    assertThat(hub.await().status()).isEqualTo(Status.DONE);
  }

  @Test
  void aQuestionThatAMindLosesHoldsUpNoLaterOne() throws Exception {
    Mind forgetful =
        (question, reply) -> {
          if (question.args().getFirst().asLong() > 1) {
            reply.answer("here");
          }
        };
    LiveDialogue hub =
        watched(ring("client", "mind"))
            .partner("mind", forgetful)
            .deadline("mind", Duration.ofMillis(30))
            .start()
            .input("client", 1);
    assertThat(seen.take()).isEqualTo("silence");
    hub.deadline("mind", Duration.ofDays(1)).input("client", 2);
    assertThat(seen.take()).isEqualTo("\"here\"");
  }

  @Test
  void twoPartnersThatAreOneSenderAreRefused() throws Exception {
    Resident twin = parley.resident("twin", (_, _) -> {});
    assertThat(
            parley
                .dialogue("hub", ring("a", "b"), 0)
                .partner("a", twin)
                .partner("b", twin)
                .await()
                .reason())
        .contains("cannot be told apart");
  }

  @Test
  void aStrangerIsRefusedUnlessItIsWelcome() throws Exception {
    var script =
        ring()
            .step(
                "greet",
                (inputs, state, partners) ->
                    Turn.next(
                        inputs.tail(),
                        LazyList.empty(),
                        state,
                        Change.broadcast(LazyList.of(Messages.of("hello", partners.present()))),
                        Change.thenAnyone()));
    LiveDialogue hub = parley.dialogue("hub", script, 0).start();
    assertThat(hub.resident().ask("hi").get().performative()).isEqualTo("fail");
    hub.welcome("greet").change(Change.thenAnyone()).get();
    for (String name : List.of("ann", "bo")) {
      parley
          .resident(
              name,
              (it, context) -> {
                if (it.sender().isEmpty()) {
                  context.send(hub.resident(), "hi");
                } else {
                  seen.add(name + " " + it.content());
                }
              })
          .tell("go");
      assertThat(next(name.equals("ann") ? 1 : 2)).contains("ann hello(\"" + name + "\")");
    }
    assertThat(hub.waitingFor().get()).isEqualTo("the dialogue waits for any partner");
  }

  @Test
  void aStrobeMessageReplacesAStepAndThatIsStored(@TempDir Path folder) throws Exception {
    var script = ring("client");
    LiveDialogue hub = watched(script).teacher("boss").start().input("client", 5);
    assertThat(seen.take()).isEqualTo("5");
    Path file =
        Files.writeString(
            folder.resolve("boss.scm"),
            """
            (define (twice n) (* 2 n))
            (define (pass inputs state) (values (stream-cdr inputs) (list (twice (stream-car inputs))) (+ state 1) #f))
            (define (analyse-answer reply) (display (message-content reply)))
            (send 'hub 'assertion '(begin (define pass 1) (car 0)))
            (send 'hub 'assertion (definitions 'pass))\
            """);
    assertThat(hub.resident().ask("assertion", "(define pass list)").get().performative())
        .isEqualTo("fail");
    parley.strobe("boss", file).directory(_ -> hub.resident()).start();
    assertThat(List.of(log.take(), log.take(), log.take()))
        .satisfiesExactly(
            it -> assertThat(it).contains("from no partner"),
            it -> assertThat(it).startsWith("[hub] (error lesson:1:"),
            it -> assertThat(it).isEqualTo("[hub] ok"));
    hub.input("client", 6);
    assertThat(seen.take()).isEqualTo("12");

    byte[] stored = hub.shelve().get();
    assertThat(hub.await().status()).isEqualTo(Status.CANCELLED);
    LiveDialogue again =
        parley
            .restoreDialogue("again", script, stored)
            .watch("client", it -> seen.add(it.toString()))
            .start();
    again.input("client", 7);
    assertThat(seen.take()).isEqualTo("14");
    again.resident().stop();
    assertThat(again.await().results()).containsEntry("state", Term.of(2));
  }

  @Test
  void aBadChangeOrLessonFromOutsideLeavesItRunning() throws Exception {
    LiveDialogue hub = watched(ring("client")).start();
    assertThatThrownBy(hub.change(Change.replace("client", "pas"))::get)
        .hasMessageContaining("did you mean pass?");
    assertThatThrownBy(hub.teach("(define (pass")::get).hasMessageContaining("lesson:1:");
    hub.input("client", 1);
    assertThat(seen.take()).isEqualTo("1");
    hub.change(Change.add("nobody", "pass")).get();
    assertThat(hub.input("client", 2).await().reason())
        .isEqualTo("error: the partner nobody has no address, and has sent nothing");
  }

  @Test
  void aSlowSubscriberHoldsThePublisherBack() throws Exception {
    LiveDialogue hub = parley.dialogue("hub", ring("client"), 0);
    var subscription = new CompletableFuture<Flow.Subscription>();
    hub.publisher("client")
        .subscribe(
            new Flow.Subscriber<>() {
              @Override
              public void onSubscribe(Flow.Subscription given) {
                subscription.complete(given);
              }

              @Override
              public void onNext(Term item) {
                seen.add(item.toString());
              }

              @Override
              public void onError(Throwable thrown) {
                seen.add(thrown.toString());
              }

              @Override
              public void onComplete() {
                seen.add("complete");
              }
            });
    try (var source = new SubmissionPublisher<Integer>(Runnable::run, 4096)) {
      source.subscribe(hub.subscriber("client"));
      IntStream.range(0, 3000).forEach(source::submit);
      hub.start();
      subscription.get().request(10);
      assertThat(next(10)).last().isEqualTo("9");
      while (!hub.waitingFor().get().equals("an output waits for room at client")) {
        Thread.onSpinWait();
      }
      assertThat(seen).isEmpty();
      assertThat(source.estimateMaximumLag()).isEqualTo(3000 - FlowInput.WINDOW);
      subscription.get().request(Long.MAX_VALUE);
    }
    assertThat(next(2991)).endsWith("2999", "complete").doesNotHaveDuplicates();
  }

  @Test
  void aPublishersErrorShowsUpInTheStream() throws Exception {
    LiveDialogue hub = watched(ring("client")).start();
    try (var source = new SubmissionPublisher<Integer>()) {
      source.subscribe(hub.subscriber("client"));
      source.closeExceptionally(new IOException("cut"));
    }
    assertThat(seen.take())
        .startsWith("failed(\"its publisher has failed with java.io.IOException: cut");
  }

  @Test
  void manyWaitWithNoThreadAndAnEndlessTalkerCanBeStopped() throws Exception {
    var all = Stream.generate(() -> watched(ring("client")).start()).limit(10_000).toList();
    var talk =
        new Script<Term, Term, Term>()
            .partner("wall", (inputs, state) -> Turn.next(inputs, LazyList.of(state), state));
    LiveDialogue talker =
        parley
            .dialogue("talker", talk, 0)
            .partner("wall", parley.resident("wall", (_, _) -> {}))
            .start();
    all.forEach(hub -> hub.input("client", 1));
    assertThat(next(10_000)).containsOnly("1");
    talker.resident().stop();
    assertThat(talker.await().status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void dialoguesThatWaitOnlyForEachOtherEndWithTheirStreams() throws Exception {
    var names = List.of("ann", "bob", "cy");
    List<LiveDialogue> knot =
        names.stream().map(it -> parley.dialogue(it, ring("other"), 0)).toList();
    for (int i = 0; i < 3; i++) {
      knot.get(i).partner("other", knot.get((i + 1) % 3).resident()).start();
    }
    LiveDialogue bystander =
        watched(ring("worker", "client")).partner("worker", knot.getFirst().resident()).start();
    // These wait for each other too, but a deadline, or a third party, can move one of them.
    LiveDialogue patient =
        parley.dialogue("patient", ring("other"), 0).deadline("other", Duration.ofHours(1));
    LiveDialogue first =
        parley.dialogue("first", ring("other"), 0).partner("other", patient.resident()).start();
    patient.partner("other", first.resident()).start();
    Step<Term, Term, Term> listen =
        (inputs, state) -> Turn.next(inputs, LazyList.empty(), state, Change.thenAnyone());
    LiveDialogue chair =
        parley.dialogue(
            "chair",
            new Script<Term, Term, Term>().partner("other", listen).partner("guest", listen),
            0);
    LiveDialogue second =
        parley.dialogue("second", ring("other"), 0).partner("other", chair.resident()).start();
    chair.partner("other", second.resident()).start();

    for (LiveDialogue each : knot) {
      assertThat(each.await().status()).isEqualTo(Status.STUCK);
      assertThat(each.await().reason())
          .contains(
              names.stream()
                  .map(it -> "in " + it + ", the step pass waits for a message from other")
                  .toList());
    }
    assertThat(seen.take()).startsWith("failed(").contains("a knot can never give a value");
    Thread.sleep(300);
    assertThat(List.of(bystander, patient, first, chair, second))
        .noneMatch(it -> it.outcome().isDone());
  }

  @Test
  void aKnotIsJudgedByWhoThePartnersAreNow() throws Exception {
    Step<Term, Term, Term> listen =
        (inputs, state) -> Turn.next(inputs, LazyList.empty(), state, Change.thenAnyone());
    LiveDialogue room =
        parley
            .dialogue("room", new Script<Term, Term, Term>().partner("other", listen), 0)
            .welcome("other");
    LiveDialogue clerk =
        parley.dialogue("clerk", ring("other"), 0).partner("other", room.resident()).start();
    room.partner("other", clerk.resident()).start();
    LiveDialogue ann = parley.dialogue("ann", ring("other"), 0).start();
    LiveDialogue bob = parley.dialogue("bob", ring("other"), 0).start();
    LiveDialogue late = parley.dialogue("late", ring("other"), 0);
    LiveDialogue early =
        parley.dialogue("early", ring("other"), 0).partner("other", late.resident()).start();
    Thread.sleep(4300);

    early.deadline("other", Duration.ofHours(1));
    late.partner("other", early.resident()).start();
    ann.partner("other", bob.resident());
    bob.partner("other", ann.resident());
    assertThat(ann.await().status()).isEqualTo(Status.STUCK);
    Thread.sleep(2300);
    assertThat(List.of(room, clerk, early, late)).noneMatch(it -> it.outcome().isDone());
  }
}

package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parley.kernel.KindException;
import parley.kernel.Term;
import parley.runtime.Budget;
import parley.runtime.Mind;
import parley.runtime.Reply;
import parley.runtime.Setup;

/** What a journal does with starts, questions and answers, whichever database holds it. */
abstract class EffectsContract extends WithJournal {
  @Test
  void nothingIsAskedShownOrAcknowledgedBeforeItsCauseIsCommitted() {
    var commits = new AtomicInteger();
    var seen = new CopyOnWriteArrayList<String>();
    Journal journal =
        open(commit -> {
          commit.run();
          commits.incrementAndGet();
        });
    Mind noting = Mind.instant(question -> seen.add("asked after " + commits) ? 1 : 0);
    journal.host(
        "p",
        scene(SUM)
            .otherwise(noting)
            .watch(it -> seen.add(it.performative() + " after " + commits)));
    start(journal, "c", Map.of("rounds", 2));
    assertThat(commits.get()).isPositive();
    assertThat(result(journal, "c", "sum")).isEqualTo(Term.of(2));
    assertThat(seen)
        .containsExactly(
            "asked after 1", "add after 2", "asked after 2", "add after 3", "stop after 3");
  }

  @Test
  void aRepeatedIdStartsNothing() {
    Journal journal = open().host("p", scene(SUM).otherwise(ECHO));
    var starts =
        Stream.generate(() -> journal.start("p", "c", Map.of("rounds", 3), "")).limit(20).toList();
    assertThat(starts.stream().filter(it -> it.join().isNew())).hasSize(1);
    assertThat(result(journal, "c", "sum")).isEqualTo(Term.of(6));
    Journal.Started again =
        open()
            .host("p", scene(SUM).otherwise(ECHO))
            .start("p", "c", Map.of("rounds", 9), "")
            .join();
    assertThat(List.of(again.isNew(), again.standing().outcome().result("sum")))
        .containsExactly(false, Term.of(6));
  }

  @Test
  void aRecordedAnswerIsNotAskedForAgainAndOneInDoubtKeepsItsIdEvenIfTheFileHasChanged()
      throws Exception {
    var asked = new LinkedBlockingQueue<String>();
    Journal first = open();
    first.host(
        "p",
        scene(SUM)
            .otherwise((question, reply) -> {
              if (question.args().getFirst().asLong() > 2) {
                reply.answer(100);
              } else {
                asked.add(question.id());
              }
            }));
    start(first, "c", Map.of("rounds", 4));
    String inDoubt = asked.take();
    crash(first);

    Journal second =
        open()
            .host(
                "p",
                scene(SUM.replace("result(sum,", "result(total,"))
                    .otherwise(Mind.instant(it -> asked.add(it.id()) ? 1 : 0)));
    assertThat(result(second.resumeAll(), "c", "sum")).isEqualTo(Term.of(202));
    assertThat(asked).hasSize(2).startsWith(inDoubt);
    assertThat(second.archive().get("c").messages()).isEqualTo(5);
  }

  @Test
  void aOnceQuestionInDoubtParksUntilAPersonSettlesIt() throws Exception {
    var asked = new LinkedBlockingQueue<String>();
    Mind noting = (question, _) -> asked.add(question.id());
    Journal first = open().host("p", one("text once").otherwise(noting));
    start(first, "c", Map.of());
    String id = asked.take();
    crash(first);

    Journal second = open().host("p", one("text once").otherwise(noting));
    assertThat(second.resume("c").join().phase()).isEqualTo(Phase.PARKED);
    assertThat(second.resume("c").join().outcome().reason())
        .contains("test.map:2:", "may have been asked pick()");
    assertThat(asked).isEmpty();
    assertThat(waiting(second, Inbox.PEOPLE).id()).isEqualTo(id);
    assertThat(second.answer(id, "paid", "ann").join().phase()).isEqualTo(Phase.DONE);
    assertThat(second.archive().entries("c", 0).getLast().event())
        .isEqualTo(new Event.Answer(1, Term.of("paid"), "", "ann"));
  }

  @Test
  void aOnceQuestionThatAnOverdueTimerLeadsToIsNotInDoubt() throws Exception {
    String text =
        """
        decision pay() -> text once
        ignore never
        Late[{%a, %b}, {!A, !B}, agent(!B, %b) = e
        agent(!A, %a) = waitfor (never() <= agent(!B, %b)) timeout 100ms ($v = pay() then result(v, $v))]
        """;
    Journal first = open().host("p", scene(text).otherwise(SILENT));
    start(first, "c", Map.of());
    crash(first);
    Thread.sleep(120);
    assertThat(
            result(open().host("p", scene(text).otherwise(Mind.instant(_ -> "paid"))), "c", "v")
                .asText())
        .isEqualTo("paid");
  }

  @Test
  void oneThatIsParkedAsAWholeHasNothingInAnInbox() throws Exception {
    Journal journal =
        open()
            .host("p", scene(SUM).otherwise(Inbox.WORKERS).budget(Budget.DEFAULT.withQuestions(1)));
    start(journal, "c", Map.of("rounds", 2));
    assertThat(journal.answer(waiting(journal, Inbox.WORKERS), 5, "w").join().phase())
        .isEqualTo(Phase.PARKED);
    assertThat(journal.lease(Roles.ALL, List.of(), 9, Duration.ofDays(1)).join()).isEmpty();
    journal.host("p", scene(SUM).otherwise(Inbox.WORKERS)).retry("c", "ann").join();
    assertThat(
            journal.answer(waiting(journal, Inbox.WORKERS), 1, "w").join().outcome().result("sum"))
        .isEqualTo(Term.of(6));
  }

  private static final String PAYING =
      """
      decision go() -> text
      decision pay() -> text once
      Two[{%a, %cashier}, {!A, !C},
      agent(!A, %a) = $v = go() then m($v) => agent(!C, %cashier)
      agent(!C, %cashier) = $r = pay() then result(r, $r) then waitfor (m(_) <= agent(!A, %a))]
      """;

  private Setup paying(Mind cashier) {
    return scene(PAYING).mind("a", Inbox.PEOPLE).mind("cashier", cashier);
  }

  @Test
  void aLeaseOutlastsTheParkingOfItsConversation() throws Exception {
    Journal journal =
        open().host("p", paying(Inbox.WORKERS).budget(Budget.DEFAULT.withMessages(0)));
    start(journal, "c", Map.of());
    OpenQuestion leased =
        journal.lease(Roles.ALL, List.of(), 1, Duration.ofDays(1)).join().getFirst();
    journal.answer(waiting(journal, Inbox.PEOPLE), "x", "ann").join();
    refused(journal.answer(leased.id(), "paid", "w"), Refusal.Kind.BUSY);
    journal.host("p", paying(Inbox.WORKERS)).retry("c", "ann").join();
    assertThat(journal.lease(Roles.ALL, List.of(), 1, Duration.ofDays(1)).join()).isEmpty();
    assertThat(journal.archive().questions(Inbox.PEOPLE, Roles.ALL, null, 0, 9)).isEmpty();
    assertThat(journal.answer(leased.id(), "paid", "w").join().outcome().result("r").asText())
        .isEqualTo("paid");
  }

  @Test
  void aRetryAsksNoOnceQuestionAgainThatNobodyHasSeenInDoubt() throws Exception {
    var asked = new AtomicInteger();
    Mind counting = (_, _) -> asked.incrementAndGet();
    Journal journal = open().host("p", paying(counting).budget(Budget.DEFAULT.withMessages(0)));
    start(journal, "c", Map.of());
    journal.answer(waiting(journal, Inbox.PEOPLE), "x", "ann").join();
    assertThat(journal.host("p", paying(counting)).retry("c", "ann").join().outcome().reason())
        .contains("may have been asked pay()");
    assertThat(asked).hasValue(1);
    journal.retry("c", "ann").join();
    assertThat(asked).hasValue(2);
  }

  @Test
  void resumingGivesTheQuestionsOfAnInboxToThePresentMinds() throws Exception {
    Journal first = open().host("p", paying(Inbox.WORKERS));
    start(first, "c", Map.of());
    crash(first);
    Journal second = open().host("p", scene(PAYING).otherwise(Mind.instant(_ -> "now")));
    assertThat(second.resume("c").join().outcome().reason()).contains("may have been asked pay()");
    second.retry("c", "ann").join();
    assertThat(result(second, "c", "r").asText()).isEqualTo("now");
  }

  @Test
  void aCleanStopLeavesNoQuestionInDoubt() throws Exception {
    var replies = new LinkedBlockingQueue<Reply>();
    Journal first =
        open()
            .host(
                "p",
                scene(SUM.replace("0..1000000", "0..1000000 once"))
                    .otherwise((_, reply) -> replies.add(reply)));
    start(first, "c", Map.of("rounds", 3));
    Reply reply = replies.take();
    Thread closing = Thread.ofPlatform().start(first::close);
    eventually(first::trouble);
    reply.answer(50);
    closing.join();
    assertThat(replies).isEmpty();
    assertThat(result(open().host("p", scene(SUM).otherwise(ECHO)), "c", "sum"))
        .isEqualTo(Term.of(53));
  }

  @Test
  void aMindThatKeepsBreakingParksItsQuestionEvenInAChildScene() {
    var asked = new CopyOnWriteArrayList<Long>();
    var mended = new AtomicBoolean();
    Mind shaky =
        Mind.instant(question -> {
          asked.add(question.args().getFirst().asLong());
          return asked.getLast() == 1 && !mended.get() ? "no number" : 7;
        });
    Setup child =
        scene(SUM.replace("result(sum,", "result(pick,")).input("rounds", 2).otherwise(shaky);
    Journal journal = open().host("p", one("number").mind("pick", child));
    start(journal, "c", Map.of());
    assertThat(journal.outcome("c").join().outcome().reason()).contains("broke on next 3 times");
    mended.set(true);
    journal.retry("c", "ann").join();
    assertThat(result(journal, "c", "v")).isEqualTo(Term.of(14));
    assertThat(asked).containsExactly(2L, 1L, 1L, 1L, 1L);
  }

  @Test
  void anAnswerCountsOnceAndIsRefusedOutOfRangeOrAfterACancellation() throws Exception {
    Journal journal = open().host("p", one("1..9").otherwise(Inbox.PEOPLE));
    assertThat(start(journal, "c", Map.of()).phase()).isEqualTo(Phase.WAITING);
    OpenQuestion question = waiting(journal, Inbox.PEOPLE);
    assertThatThrownBy(journal.answer(question, 10, "ann")::join)
        .hasRootCauseMessage("10 is not a whole number in 1..9");
    assertThatThrownBy(journal.answer(question, Mind.fail(""), "ann")::join)
        .hasRootCauseInstanceOf(KindException.class);
    var both = List.of(journal.answer(question, 1, "ann"), journal.answer(question, 2, "bo"));
    refused(both.getLast(), Refusal.Kind.CONFLICT);
    assertThat(both.getFirst().join().outcome().result("v")).isEqualTo(Term.of(1));
    refused(journal.cancel("c", "ann"), Refusal.Kind.CONFLICT);

    start(journal, "d", Map.of());
    OpenQuestion late = waiting(journal, Inbox.PEOPLE);
    assertThat(journal.cancel("d", "ann").join().phase()).isEqualTo(Phase.CANCELLED);
    refused(journal.answer(late, 1, "bo"), Refusal.Kind.CONFLICT);
    assertThat(journal.archive().question(late.id())).isNull();
    refused(journal.cancel("e", "ann"), Refusal.Kind.UNKNOWN);
  }

  @Test
  void aLeaseKeepsOthersOffUntilItRunsOutAndThenAOnceQuestionParks() throws Exception {
    Journal journal =
        open()
            .host("p", one("1..9").otherwise(Inbox.WORKERS))
            .host("q", one("1..9 once").otherwise(Inbox.WORKERS))
            .resumeAll();
    start(journal, "c", Map.of());
    journal.start("q", "d", Map.of(), "").join();
    assertThat(
            journal
                .lease(new Roles(List.of("other", "x.r")), List.of(), 9, Duration.ofDays(1))
                .join())
        .isEmpty();
    List<OpenQuestion> leased =
        journal
            .lease(new Roles(List.of("p.r", "q.r")), List.of("pick"), 9, Duration.ofMillis(500))
            .join();
    assertThat(leased).extracting(OpenQuestion::conversation).containsExactly("c", "d");
    assertThat(journal.lease(Roles.ALL, List.of(), 9, Duration.ofDays(1)).join()).isEmpty();

    assertThat(waiting(journal, Inbox.PEOPLE).id()).isEqualTo(leased.getLast().id());
    assertThat(journal.lease(Roles.ALL, List.of(), 9, Duration.ofDays(1)).join())
        .containsExactly(leased.getFirst());
    journal.answer(leased.getFirst(), new Journal.Broken("no disk"), "w").join();
    assertThat(waiting(journal, Inbox.WORKERS).id()).isEqualTo(leased.getFirst().id());
    assertThat(journal.answer(leased.getLast(), 4, "w").join().phase()).isEqualTo(Phase.DONE);
  }
}

package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parley.dialogue.Script;
import parley.dialogue.Step;
import parley.kernel.Debt;
import parley.kernel.Diagnostic;
import parley.kernel.Message;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.runtime.Budget;
import parley.runtime.Mind;
import parley.runtime.Reply;

/** How a journal takes its cells up again, whichever database holds it. */
abstract class RecoveryContract extends WithJournal {
  @Test
  void aTimerSurvivesARestartAndALateAnswerIsRefused() throws Exception {
    Journal first = open().host("p", one("1..9 within 400ms").otherwise(Inbox.PEOPLE));
    long started = start(first, "c", Map.of()).started();
    start(first, "d", Map.of());
    OpenQuestion late = question(first, Inbox.PEOPLE, "d");
    crash(first);

    Journal second = open();
    Thread.sleep(
        Math.max(0, late.details().field("asked").asLong() + 420 - System.currentTimeMillis()));
    refused(second.answer(late, 1, "ann"), Refusal.Kind.CONFLICT);
    second.resumeAll();
    Standing ended =
        eventually(() ->
            second.archive().get("c") instanceof Standing it && it.phase().isFinal() ? it : null);
    assertThat(ended.outcome().result("v")).hasToString("none");
    assertThat(ended.updated() - started).isGreaterThanOrEqualTo(400);
  }

  @Test
  void aWriterThatHasLostItsCellIsFenced() throws Exception {
    var replies = new LinkedBlockingQueue<Reply>();
    var shown = new CopyOnWriteArrayList<Message>();
    Journal old =
        open().host("p", scene(SUM).otherwise((_, reply) -> replies.add(reply)).watch(shown::add));
    start(old, "c", Map.of("rounds", 1));
    Reply stale = replies.take();
    Journal next =
        open().host("p", scene(SUM).otherwise((_, reply) -> replies.add(reply))).resumeAll();
    Reply fresh = replies.take();
    stale.answer(1);
    assertThat(log.take()).isEqualTo("another process has taken c over");
    fresh.answer(2);
    assertThat(result(next, "c", "sum")).isEqualTo(Term.of(2));
    assertThat(shown).isEmpty();
  }

  private void stopAfter(int answers) throws InterruptedException {
    var reached = new CountDownLatch(1);
    Journal journal = open();
    journal.host(
        "p",
        scene(SUM)
            .otherwise((question, reply) -> {
              if (question.args().getFirst().asLong() > 1) {
                reply.answer(1);
              } else {
                reached.countDown();
              }
            }));
    start(journal, "c", Map.of("rounds", answers + 1));
    reached.await();
    crash(journal);
  }

  @Test
  void aSnapshotSparesTheReplayAndADamagedOneIsPassedOver() throws Exception {
    stopAfter(1100);
    try (var archive = Archive.open(parley, place)) {
      var replayed = new AtomicInteger();
      archive.replay("c", _ -> replayed.incrementAndGet());
      assertThat(replayed).hasValue(1101);
      assertThat(archive.entries("c", 1000)).hasSize(24);

      byte[] sound =
          archive
              .rows
              .database
              .query("select body from entries where number = 5", it -> it.getBytes(1))
              .getFirst();
      sql("update entries set body = ? where number = 5", new byte[] {1});
      assertThat(archive.view("c").doings())
          .extracting(Diagnostic::message)
          .contains("!Asker waits for its mind to answer next");
      assertThatThrownBy(() -> archive.replay("c", _ -> {}))
          .hasMessageStartingWith("event 5 of its record cannot be read");
      sql("update entries set body = ? where number = 5", sound);
    }
    sql("update snapshots set body = ?", new byte[] {1, 2, 3, 4, 5, 6});
    assertThat(result(open().host("p", scene(SUM).otherwise(ECHO)), "c", "sum"))
        .isEqualTo(Term.of(1101));
    assertThat(log).anyMatch(it -> it.startsWith("the snapshot of c is of no use"));
  }

  @Test
  void aReplayThatDiffersParksThatConversationAndSaysWhere() throws Exception {
    stopAfter(3);
    Journal journal = open().host("p", scene(SUM).otherwise(ECHO));
    Entry third = journal.archive().entries("c", 2).getFirst();
    var other =
        new Entry(
            3,
            third.time(),
            third.moment(),
            new Event.Answer(2, Term.of(9), "", ""),
            third.turns(),
            third.effects());
    sql("update entries set body = ? where number = 3", Entries.write(other));
    assertThat(journal.outcome("c").join().outcome().reason())
        .isEqualTo(
            "error: its replay differs at event 3: the record has `!Asker -> !Adder  add(1)`, and the replay `!Asker -> !Adder  add(9)`");
    start(journal, "d", Map.of("rounds", 2));
    assertThat(result(journal, "d", "sum")).isEqualTo(Term.of(3));

    sql(
        "update entries set body = ? where number = 3 and pk < (select pk from cells where id = 'd')",
        Entries.write(third));
    assertThat(journal.resume("c").join().outcome().result("sum")).isEqualTo(Term.of(4));
  }

  @Test
  void aSpentBudgetParksItAndALargerOneLetsItGoOn() {
    var asked = new AtomicInteger();
    Mind counting = Mind.instant(_ -> asked.incrementAndGet());
    Journal first =
        open().host("p", scene(SUM).otherwise(counting).budget(Budget.DEFAULT.withQuestions(3)));
    start(first, "c", Map.of("rounds", 5));
    start(first, "d", Map.of("rounds", 1));
    assertThat(first.outcome("c").join().outcome().reason())
        .contains("the budget of 3 questions is spent");
    assertThat(first.resume("c").join().phase()).isEqualTo(Phase.PARKED);
    first.outcome("d").join();
    crash(first);
    Standing done = open().host("p", scene(SUM).otherwise(counting)).resume("c").join();
    assertThat(List.of(done.phase(), done.messages(), asked.get()))
        .containsExactly(Phase.DONE, 6L, 6);
  }

  @Test
  void aMachineWithAPlayerKeepsItsLedgerThroughARestart() throws Exception {
    Path machine = Path.of("../examples/machines/netbill.cm");
    Path customer =
        Files.copy(Path.of("../examples/agents/customer.asl"), folder.resolve("customer.asl"));
    Journal first =
        open().host("p", parley.load(machine).play("customer", customer).otherwise(Inbox.PEOPLE));
    start(first, "c", Map.of());
    first.answer(waiting(first, Inbox.PEOPLE), "sendQuote", "m").join();
    List<Debt> before = first.archive().view("c").ledger();
    crash(first);
    Files.delete(customer);

    Journal second = open().otherwise(Inbox.PEOPLE);
    assertThat(second.archive().view("c").ledger()).isNotEmpty().isEqualTo(before);
    assertThat(second.answer(waiting(second, Inbox.PEOPLE), "sendGoods", "m").join().messages())
        .isGreaterThan(2);
  }

  @Test
  void aStrobeAgentKeepsWhatItWasTaughtThroughSnapshotsAndRestarts() {
    var source = new Source("a.scm", "(define count 0)");
    Journal first = open().strobe("tutor", source);
    first
        .tell(
            "tutor",
            "ann",
            "assertion",
            List.of(Term.of("(define (bump) (set! count (+ count 1)) count)")))
        .join();
    Stream.generate(() -> first.tell("tutor", "ann", "order", List.of(Term.of("(bump)"))))
        .limit(1100)
        .toList()
        .getLast()
        .join();
    crash(first);
    Journal second = open().strobe("tutor", new Source("a.scm", "(broken"));
    assertThat(second.tell("tutor", "ann", "order", List.of(Term.of("(bump)"))).join())
        .extracting(Message::content)
        .containsExactly("executed(1101)");
    assertThat(second.tell("tutor", "bo", "request", List.of(Term.of("count"))).join())
        .extracting(Message::content)
        .containsExactly("answer(0)");
    assertThat(second.archive().rows.snapshot(second.archive().rows.get("@tutor"))).isNotNull();
    assertThat(log).singleElement().asString().startsWith("a.scm has changed");
  }

  @Test
  void aPoisonMessageParksOneResidentUntilItsStepIsMended() {
    Function<Step<Term, Term, Term>, Script<Term, Term, Term>> script =
        step -> new Script<Term, Term, Term>().partner("ann", step);
    Journal first =
        open().dialogue("d", script.apply(Step.map(it -> Term.of(10 / it.asLong()))), 0, Map.of());
    assertThat(first.tell("d", "ann", "tell", List.of(Term.of(5))).join())
        .extracting(Message::content)
        .containsExactly("tell(2)");
    refused(first.tell("d", "bo", "tell", List.of()), Refusal.Kind.CONFLICT);
    first.tell("d", "ann", "tell", List.of(Term.of(0))).join();
    assertThat(first.archive().get("@d").outcome().reason()).contains("ArithmeticException");
    crash(first);

    Journal second =
        open()
            .dialogue(
                "d",
                script.apply(Step.map(it -> Term.of(10 / Math.max(1, it.asLong())))),
                0,
                Map.of());
    refused(second.tell("d", "ann", "tell", List.of(Term.of(1))), Refusal.Kind.CONFLICT);
    assertThat(second.retry("@d", "ann").join().phase()).isEqualTo(Phase.WAITING);
    assertThat(second.archive().entries("@d", 0).getLast().effects())
        .hasToString("[!d -> !ann  tell(10)]");
  }

  @Test
  void aCommitThatOnlySeemsToFailTakesEffectOnce() {
    var attempts = new AtomicInteger();
    Journal journal =
        open(commit -> {
          commit.run();
          if (attempts.incrementAndGet() % 2 == 1) {
            throw new JournalException("the reply was lost");
          }
        });
    assertThat(
            journal
                .host("p", scene(SUM).otherwise(ECHO))
                .start("p", "c", Map.of("rounds", 3), "")
                .join()
                .isNew())
        .isTrue();
    assertThat(result(journal, "c", "sum")).isEqualTo(Term.of(6));
    assertThat(journal.archive().get("c").events()).isEqualTo(4);
  }
}

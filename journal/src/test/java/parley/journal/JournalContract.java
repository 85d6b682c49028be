package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parley.dialogue.Script;
import parley.dialogue.Step;
import parley.kernel.BadInputException;
import parley.kernel.Debt;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.Message;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.runtime.Budget;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.runtime.Reply;
import parley.runtime.Setup;
import parley.scenes.Scene;

/** What a journal does, whichever database holds it. */
abstract class JournalContract {
  /** Adds up so many answers, one after the other. */
  static final String SUM =
      """
      input rounds -> 1..100000
      decision next($round) -> 0..1000000
      Sum[{%asker, %adder}, {!Asker, !Adder},
      agent(!Asker, %asker) = $n = rounds() then agent($n)
      agent(!Asker, %asker, 0) = stop() => agent(!Adder, %adder)
      agent(!Asker, %asker, $left) =
        $v = next($left) then add($v) => agent(!Adder, %adder) then $rest = sub($left, 1) then agent($rest)
      agent(!Adder, %adder) = agent(0)
      agent(!Adder, %adder, $sum) =
        waitfor (add($v) <= agent(!Asker, %asker) then $more = add($sum, $v) then agent($more)
                 or stop() <= agent(!Asker, %asker) then result(sum, $sum))]
      """;

  static final Mind ECHO = Mind.instant(question -> question.args().getFirst());
  static final Mind SILENT = (_, _) -> {};

  final BlockingQueue<String> log = new LinkedBlockingQueue<>();
  final Parley parley = new Parley(2, log::add);
  private final List<Journal> opened = new ArrayList<>();
  @TempDir Path folder;
  Place place;

  /** A place that has no journal yet. */
  abstract Place fresh() throws Exception;

  @BeforeEach
  void choosePlace() throws Exception {
    place = fresh();
  }

  @AfterEach
  void closeAll() {
    opened.forEach(JournalContract::crash);
    parley.close();
    assertThat(log).noneMatch(line -> line.contains("a bug"));
  }

  Journal open() {
    return open(Runnable::run);
  }

  Journal open(Writer.Gate gate) {
    opened.add(new Journal(parley, place, gate));
    return opened.getLast();
  }

  static void crash(Journal journal) {
    journal.close(Duration.ZERO);
  }

  Setup scene(String text) {
    return parley.setUp(Scene.compile(new Source("test.map", text)));
  }

  /** One question, whose answer is the result; or `none`, if it fails. */
  Setup one(String declaration) {
    return scene(
        "decision pick() -> "
            + declaration
            + "\nOne[{%r}, {!A}, agent(!A, %r) = ($v = pick() or $v = none) then result(v, $v)]");
  }

  static Standing start(Journal journal, String id, Map<String, ?> inputs) {
    return journal.start("p", id, inputs, "").join().standing();
  }

  static Term result(Journal journal, String id, String name) {
    return journal.outcome(id).join().outcome().result(name);
  }

  static <T> T eventually(Supplier<T> look) throws InterruptedException {
    T found;
    while ((found = look.get()) == null) {
      Thread.sleep(5);
    }
    return found;
  }

  static OpenQuestion waiting(Journal journal, Inbox inbox) throws InterruptedException {
    return eventually(() -> Rows.first(journal.archive().questions(inbox, Roles.ALL, null, 0, 1)));
  }

  static void refused(CompletableFuture<?> request, Refusal.Kind kind) {
    assertThatThrownBy(request::join)
        .cause()
        .isInstanceOfSatisfying(Refusal.class, it -> assertThat(it.kind()).isEqualTo(kind));
  }

  void sql(String statement, Object... args) {
    try (var database = new Database(place, false)) {
      database.transaction(connection -> Database.update(connection, statement, args));
    }
  }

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
  void aTimerSurvivesARestartAndALateAnswerIsRefused() throws Exception {
    Journal first = open().host("p", one("1..9 within 400ms").otherwise(Inbox.PEOPLE));
    long started = start(first, "c", Map.of()).started();
    start(first, "d", Map.of());
    OpenQuestion late = first.archive().questions(Inbox.PEOPLE, Roles.ALL, "d", 0, 1).getFirst();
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
    assertThat(log).isEmpty();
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
  void conversationsAreListedByPagesAndOnlyThoseThatHaveEndedArePruned() {
    Journal journal =
        open().host("p", scene(SUM).otherwise(ECHO)).host("q", one("text").otherwise(Inbox.PEOPLE));
    List.of("A_1", "b", "ax1")
        .forEach(id -> journal.outcome(start(journal, id, Map.of("rounds", 2)).id()).join());
    journal.start("q", "open", Map.of(), "").join();
    Archive archive = journal.archive();
    Archive.Page page = archive.list(Archive.Filter.ANY, 0, 3);
    assertThat(page.items()).extracting(Standing::id).containsExactly("open", "ax1", "b");
    assertThat(archive.list(Archive.Filter.ANY, page.next(), 3))
        .extracting(it -> it.items().size(), Archive.Page::next)
        .containsExactly(1, 0L);
    assertThat(archive.list(new Archive.Filter(Phase.DONE, List.of("p"), "a_"), 0, 9).items())
        .extracting(Standing::id)
        .containsExactly("A_1");

    assertThat(archive.prune(List.of("A_1", "b", "open", "none"))).isEqualTo(2);
    assertThat(archive.counts()).isEqualTo(Map.of(Phase.DONE, 1L, Phase.WAITING, 1L));
    assertThat(archive.rows.database.query("select count(*) from entries", it -> it.getInt(1)))
        .containsExactly(4);
  }

  @Test
  void aTokenIsStoredAsItsHashAndCanBeRevoked() {
    Archive archive = open().archive();
    String token = archive.tokens().add("ann", new Roles(List.of("p.r")));
    assertThat(archive.tokens().find(token).name()).isEqualTo("ann");
    assertThat(
            archive
                .rows
                .database
                .query("select hash from tokens", it -> it.getString(1))
                .getFirst())
        .doesNotContain(token.substring(7, 20));
    assertThatThrownBy(() -> archive.tokens().add("ann", Roles.ALL))
        .hasMessageContaining("has a token already");
    assertThat(archive.tokens().revoke("ann")).isTrue();
    assertThat(archive.tokens().find(token)).isNull();
  }

  @Test
  void aJournalOfALaterReleaseIsRefusedUntouched() throws Exception {
    crash(open());
    sql("update parley_schema set version = '999' where version = '1'");
    byte[] before = place.file() == null ? null : Files.readAllBytes(place.file());
    assertThatThrownBy(this::open)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("has version 999");
    assertThat(place.file() == null ? null : Files.readAllBytes(place.file())).isEqualTo(before);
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

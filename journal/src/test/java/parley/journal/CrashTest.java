package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.dialogue.LazyList;
import parley.dialogue.Messages;
import parley.dialogue.Script;
import parley.dialogue.Step;
import parley.dialogue.Turn;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.scenes.Scene;

/**
 * Crashes the journal just before or just after its first commit, then in another run its second,
 * and so on until a run needs fewer. After a restart it crashes again at seeded points.
 */
class CrashTest {
  private static final int NUMBERS = 3;

  private final Parley parley = new Parley(1, _ -> {});
  @TempDir Path folder;

  @AfterEach
  void close() {
    parley.close();
  }

  /** One run of a client that repeats whatever has not been acknowledged. */
  private final class Run {
    final Place place;
    final Map<String, Set<String>> idsByRound = new ConcurrentHashMap<>();
    final Set<String> acknowledged = new HashSet<>();
    final CompletableFuture<Void> never = new CompletableFuture<>();
    CompletableFuture<Void> crashed = never;
    Journal journal;

    Run(Place place) {
      this.place = place;
    }

    void open(int crashAt, boolean afterCommit) {
      var crash = new CompletableFuture<Void>();
      var commits = new AtomicInteger();
      crashed = crash;
      journal =
          new Journal(
              parley,
              place,
              commit -> {
                int number = commits.incrementAndGet();
                if (number < crashAt || (number == crashAt && afterCommit)) {
                  commit.run();
                }
                if (number >= crashAt) {
                  crash.complete(null);
                  throw new JournalException("crashed");
                }
              });
      Mind noting =
          Mind.instant(question -> {
            idsByRound
                .computeIfAbsent(question.args().toString(), _ -> ConcurrentHashMap.newKeySet())
                .add(question.id());
            return question.args().getFirst();
          });
      var scene = Scene.compile(new Source("sum.map", WithJournal.SUM));
      journal
          .host("mind", parley.setUp(scene).otherwise(noting))
          .host("people", parley.setUp(scene).otherwise(Inbox.PEOPLE));
      Step<Term, Term, Term> count =
          (inputs, sent) ->
              Turn.of(
                  inputs,
                  LazyList.of(Messages.of("order", "(add! " + sent + ")")),
                  Term.of(sent.asLong() + 1),
                  false);
      Step<Term, Term, Term> onReply =
          (inputs, sent) ->
              sent.asLong() == 1
                  ? count.take(inputs, sent)
                  : sent.asLong() > NUMBERS
                      ? Turn.last(inputs.tail(), LazyList.empty(), inputs.head())
                      : count.take(inputs.tail(), sent);
      journal.dialogue(
          "counter", new Script<Term, Term, Term>().partner("adder", onReply), 1, Map.of());
      journal.strobe(
          "adder",
          new Source("a.scm", "(define all '()) (define (add! n) (set! all (cons n all)) all)"));
      journal.resumeAll();
    }

    <T> T await(CompletableFuture<T> request) {
      CompletableFuture.anyOf(request, crashed).exceptionally(_ -> null).join();
      if (crashed.isDone()) {
        throw new JournalException("crashed");
      }
      return request.join();
    }

    void work() {
      for (String protocol : List.of("mind", "people")) {
        boolean isNew =
            await(journal.start(protocol, protocol, Map.of("rounds", NUMBERS), "")).isNew();
        assertThat(acknowledged.add(protocol) || !isNew).as("a start was lost").isTrue();
      }
      while (Rows.first(journal.archive().questions(Inbox.PEOPLE, Roles.ALL, null, 0, 1))
          instanceof OpenQuestion open) {
        assertThat(acknowledged).as("an answer was lost").doesNotContain(open.id());
        await(journal.answer(open, 10, "ann"));
        acknowledged.add(open.id());
      }
      assertThat(await(journal.outcome("mind")).outcome().result("sum")).isEqualTo(Term.of(6));
      assertThat(await(journal.outcome("people")).outcome().result("sum")).isEqualTo(Term.of(30));
      assertThat(await(journal.outcome("@counter")).outcome().result("state"))
          .hasToString("executed([3, 2, 1])");
      assertThat(idsByRound.values()).hasSize(NUMBERS).allMatch(ids -> ids.size() == 1);
    }

    /** Says whether it has finished. */
    boolean attempt(int crashAt, boolean afterCommit) {
      open(crashAt, afterCommit);
      try {
        work();
        return true;
      } catch (JournalException | CompletionException e) {
        assertThat(crashed).as("%s", e).isDone();
        return false;
      } finally {
        journal.close(Duration.ZERO);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingThatWasAcknowledgedIsLostAndNothingTakesEffectTwice(boolean afterCommit)
      throws IOException {
    Path empty = folder.resolve("empty.db");
    Journal.open(parley, new Place(empty.toString())).close();
    var random = new Random(1);
    int point = 1;
    for (; ; point++) {
      var run = new Run(new Place(Files.copy(empty, folder.resolve(point + ".db")).toString()));
      if (run.attempt(point, afterCommit)) {
        break;
      }
      while (!run.attempt(2 + random.nextInt(10), random.nextBoolean())) {}
    }
    assertThat(point).isGreaterThan(6);
  }
}

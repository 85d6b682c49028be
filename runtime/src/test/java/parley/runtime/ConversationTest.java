package parley.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Status;

class ConversationTest extends WithParley {
  private static final String SLEEP = "waitfor (never() <= agent(_, _)) timeout ";
  private static final String CHATTER = "m() => agent(!A, _) then m() <= agent(_, _) then agent()";
  private static final Budget ENDLESS =
      Budget.DEFAULT.withMessages(Long.MAX_VALUE).withSteps(Long.MAX_VALUE);

  @Test
  void aTimerNeverFiresEarly() throws Exception {
    long start = System.nanoTime();
    assertThat(run(solo("", SLEEP + "150ms (e)")).isDone()).isTrue();
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(150));
  }

  @Test
  void anEarlierTimerIsNotHeldUpByALaterOne() throws Exception {
    Conversation later = solo("", SLEEP + "1d (e)").start();
    for (int i = 0; i < 3; i++) {
      assertThat(run(solo("", SLEEP + "10ms (e)")).isDone()).isTrue();
    }
    assertThat(later.outcome()).isNotDone();
  }

  @Test
  void simulatedTimeLeapsAndKeepsTheOrderOfTimers() throws Exception {
    Outcome outcome =
        run(
            solo("", SLEEP + "7d (result(last, week)) par " + SLEEP + "2h (result(last, hours))")
                .random(1));
    assertThat(outcome.result("last")).hasToString("week");
  }

  @Test
  void simulatedTimeWaitsForARealMindButNotPastItsDeadline() throws Exception {
    Decider slow =
        _ -> {
          Thread.sleep(100);
          return 1;
        };
    assertThat(run(asking("1..3 within 1h").random(1).mind("a", slow)).result("r"))
        .hasToString("1");
    assertThat(run(asking("1..3 within 50ms").random(1).mind("a", (_, _) -> {})).result("r"))
        .hasToString("declined");
  }

  @Test
  void simulatedTimeAddsUpWhatRealMindsTake() throws Exception {
    Decider slow =
        _ -> {
          Thread.sleep(20);
          return 1;
        };
    Setup setup =
        solo("decision d() -> any within 200ms", "(d() or e) then agent()")
            .random(1)
            .mind("a", slow);
    assertThat(run(setup.budget(Budget.DEFAULT.withTime(Duration.ofMillis(300)))).reason())
        .contains("budget of 300ms");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTimerReachesASceneThatIsNeverIdle(boolean simulated) throws Exception {
    Setup setup =
        scene(
                """
                ignore tick
                T[{%%a, %%b}, {!A, !B},
                agent(!A, %%a) = stop() <= agent(_, _) or tick() => agent(!A, _) then tick() <= agent(_, _) then agent()
                agent(!B, %%b) = %s 30ms (stop() => agent(!A, _))]
                """
                    .formatted(SLEEP))
            .budget(ENDLESS);
    assertThat(run(simulated ? setup.random(1) : setup).status()).isEqualTo(Status.DONE);
  }

  @Test
  void busyConversationsStarveNobodyAndCanBeCancelled() throws Exception {
    var busy = new ArrayList<Conversation>();
    for (String body :
        List.of(
            CHATTER,
            CHATTER,
            "agent()",
            "agent()",
            "waitfor (m() => agent(!A, _) then m() <= agent(_, _) then fail())")) {
      busy.add(solo("", body).budget(ENDLESS).start());
    }
    assertThat(run(sample("ping-pong", Map.of())).isDone()).isTrue();
    for (Conversation conversation : busy) {
      conversation.cancel();
      assertThat(conversation.await().status()).isEqualTo(Status.CANCELLED);
    }
  }

  @Test
  void conversationsRunOnEveryThread() throws Exception {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Setup setup = solo("", CHATTER).budget(ENDLESS).watch(_ -> threads.add(Thread.currentThread()));
    setup.start();
    setup.start();
    eventually(() -> threads.size() > 1);
    assertThat(threads).hasSize(2);
  }

  @Test
  void aConversationEndsExactlyOnceWhateverRacesWithIt() throws Exception {
    Setup setup = asking("1..3 within 1ms").mind("a", _ -> 2);
    var endings = new AtomicInteger();
    var conversations = new ArrayList<Conversation>();
    for (int i = 0; i < 20_000; i++) {
      Conversation conversation = setup.start();
      conversation.onEnd(_ -> endings.incrementAndGet());
      conversations.add(conversation);
      conversations.get(i - i % 50 / 2).cancel();
    }
    for (Conversation conversation : conversations) {
      Outcome outcome = conversation.await();
      conversation.cancel();
      assertThat(outcome.status()).isIn(Status.DONE, Status.CANCELLED);
      assertThat(conversation.await()).isSameAs(outcome);
    }
    parley.close();
    assertThat(endings).hasValue(20_000);
  }

  @Test
  void closingCancelsWhatIsRunningAndRefusesMore() {
    Setup parked = solo("", SLEEP + "1d (e)");
    List<Conversation> all =
        List.of(
            parked.start(),
            solo("", CHATTER).budget(ENDLESS).start(),
            asking("any").mind("a", (_, _) -> {}).start());
    parley.close();
    assertThat(all).allMatch(each -> each.outcome().resultNow().status() == Status.CANCELLED);
    assertThatThrownBy(parked::start).hasMessage("this runtime is closed");
  }

  @Test
  void theDefaultBudgetStopsEveryKindOfRunawayLoop() throws Exception {
    Outcome chatter = run(solo("", CHATTER));
    assertThat(chatter.messages()).isEqualTo(1_000_000);
    Outcome asking = run(solo("", "d() then agent()").mind("a", Mind.instant(_ -> 1)));
    Outcome spinning = run(solo("", "agent()"));
    Outcome dozing = run(solo("", SLEEP + "1s (agent())").random(1));
    assertThat(List.of(chatter, asking, spinning, dozing))
        .allMatch(outcome -> outcome.status() == Status.ERROR);
    assertThat(chatter.reason()).contains("t.map:2:31", "1,000,000 messages");
    assertThat(asking.reason()).contains("10,000 questions");
    assertThat(spinning.reason()).contains("500,000,000 steps", "!A is running");
    assertThat(dozing.reason()).contains("steps");
  }

  @Test
  void aBudgetThatIsJustEnoughIsNotExceeded() throws Exception {
    assertThat(
            run(sample("ping-pong", Map.of()).budget(Budget.DEFAULT.withMessages(2001))).isDone())
        .isTrue();
    assertThat(
            run(sample("ping-pong", Map.of()).budget(Budget.DEFAULT.withMessages(2000))).status())
        .isEqualTo(Status.ERROR);
  }

  @Test
  void aBudgetOfTimeSaysWhoWasAwaited() throws Exception {
    Outcome outcome =
        run(
            asking("any")
                .mind("a", (_, _) -> {})
                .budget(Budget.DEFAULT.withTime(Duration.ofMillis(50))));
    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.reason()).contains("budget of 50ms", "!A waits for its mind to answer d");
  }

  @Test
  void aConversationThatHoardsMemoryIsStoppedButOneThatSharesIsNot() throws Exception {
    String loop = "for $i in range(1, 2000) m(%s) => agent(!A, _)";
    String megabyte = "x".repeat(1 << 20);
    Outcome hoarder =
        run(solo("input big -> text", loop.formatted("concat(big(), $i)")).input("big", megabyte));
    assertThat(hoarder.reason()).contains("holds more than the limit of 512 MB");
    Outcome copier =
        run(solo("", "$l = range(1, 500000) then " + loop.formatted("append($l, $i)")));
    assertThat(copier.reason()).contains("holds more than");
    Outcome sharer =
        run(
            solo("input big -> text", loop.formatted("big(), size(concat(big(), $i))"))
                .input("big", megabyte));
    assertThat(sharer.status()).isEqualTo(Status.DONE);
  }

  @Test
  void inputsAreCheckedBeforeTheStart() throws Exception {
    Setup setup = solo("input n -> 1..3", "result(r, [n(), n()])");
    assertThatThrownBy(setup::start).hasMessageContaining("the input n has no value");
    assertThatThrownBy(() -> setup.start(Map.of("n", 4)))
        .hasMessageContaining("4 is not a whole number in 1..3");
    assertThatThrownBy(() -> setup.input("m", 1)).hasMessageContaining("did you mean n?");
    assertThat(setup.input("n", 1).start(Map.of("n", 2)).await().result("r")).hasToString("[2, 2]");
    assertThat(run(setup).result("r")).hasToString("[1, 1]");
  }

  @Test
  void aWatcherThatThrowsEndsOnlyItsConversation() throws Exception {
    Outcome outcome =
        run(sample("ping-pong", Map.of()).watch(message -> message.args().getFirst().asList()));
    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.reason()).contains("a watcher threw", "1000 is not a list");
    assertThat(run(sample("ping-pong", Map.of())).isDone()).isTrue();
  }

  @Test
  void waitingOnARuntimeThreadIsRefusedRatherThanDeadlocked() throws Exception {
    Outcome outcome = run(asking("any").mind("a", Mind.instant(_ -> run(solo("", "e")))));
    assertThat(outcome.reason()).contains("await() would block");
  }

  @Test
  void aFileThatIsNotThereOrNotUtf8IsRefusedClearly(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("visit.map");
    Files.write(file, "// ok\n// café".getBytes(StandardCharsets.ISO_8859_1));
    assertThatThrownBy(() -> parley.load(file))
        .hasMessageContaining("visit.map:2:7: error: this file is not UTF-8");
    Files.write(file, "T[".getBytes(StandardCharsets.UTF_16LE));
    assertThatThrownBy(() -> parley.load(file)).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> parley.load(folder.resolve("vist.map")))
        .hasMessageContaining("did you mean visit.map?");
    Files.write(file, new byte[9 << 20]);
    assertThatThrownBy(() -> parley.load(file)).hasMessageContaining("limit of 8 MB");
  }
}

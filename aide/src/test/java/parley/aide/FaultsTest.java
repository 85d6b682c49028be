package parley.aide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.aide.relay.Letter;
import parley.aide.syntax.Syntax;
import parley.aide.wire.Endpoints;

/** Nobody hangs, and no message vanishes without its sender being told. */
class FaultsTest {
  @AutoClose private final Town town = new Town();

  private Puppet impatient(String name) throws IOException {
    return town.agent(name, "lines", town.network().patience(Duration.ofSeconds(1)));
  }

  private static Future<?> meanwhile(Callable<?> work) {
    var task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }

  @Test
  void twoAidesThatSendEachOtherManyMegabytesAtOnceDoNotDeadlock() throws Exception {
    String text = "x".repeat(Letter.SIZE);
    Puppet ann = town.agent("ann");
    Puppet bob = town.agent("bob");
    Future<?> sent =
        meanwhile(
            () -> ann.say("tell bob " + text).say("tell bob " + text).say("tell bob " + text));
    bob.say("tell ann " + text).say("tell ann " + text).say("tell ann " + text);
    sent.get();
    for (int i = 0; i < 3; i++) {
      assertThat(ann.hear("next").equals("tell bob " + text)).isTrue();
      assertThat(bob.hear("next").equals("tell ann " + text)).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void reasonersThatQuestionEachOtherForEverAreToldTheCycle(int size) throws Exception {
    var ring = new ArrayList<Puppet>();
    Puppet bystander = town.agent("bystander").say("ask a0 -1 me too");
    for (int i = 0; i < size; i++) {
      ring.add(town.agent("a" + i).say("ask a" + (i + 1) % size + " -1 you first"));
    }
    for (int i = 0; i < size; i++) {
      int first = i;
      String cycle =
          IntStream.rangeClosed(0, size)
              .mapToObj(n -> "a" + (first + n) % size)
              .collect(Collectors.joining(" -> "));
      assertThat(ring.get(i).hear()).startsWith("failure deadlock(").contains(cycle);
    }
    bystander.hearsNothing();
  }

  @Test
  void aChainOrATimeoutIsNoCycle() throws Exception {
    Puppet ann = town.agent("ann").say("ask bob -1 a");
    Puppet bob = town.agent("bob");
    assertThat(bob.hear("ask ann 1 b")).startsWith("failure timeout");
    assertThat(bob.hear("next")).isEqualTo("question ann a");
    bob.say("answer fine").say("ask ann -1 c");
    assertThat(ann.hear()).isEqualTo("answer fine");
    Thread.sleep(600);
    bob.hearsNothing();
  }

  @Test
  void aMessageToNobodyWaitsAndThenComesBack() throws Exception {
    Puppet ann = impatient("ann").say("tell nobody hello");
    assertThat(ann.hear("ask nobody -1 hello"))
        .isEqualTo(
            "failure undeliverable(nobody, \"after 1s, no agent of that name is registered\")");
    assertThat(ann.hear("next failure"))
        .isEqualTo(
            "failure aide undeliverable(nobody, \"after 1s, no agent of that name is registered\", \"hello\")");
  }

  @Test
  void whatAReasonerLeavesUnreadOrUnansweredComesBack() throws Exception {
    Puppet bob = town.agent("bob");
    Puppet ann =
        town.agent("ann")
            .say("tell bob one")
            .say("assertion bob two")
            .say("tell bob three")
            .say("ask bob -1 four");
    assertThat(bob.hear("next assertion")).isEqualTo("assertion ann two");
    assertThat(bob.hear("next question")).isEqualTo("question ann four");
    bob.exit();
    assertThat(ann.hear())
        .isEqualTo("failure undeliverable(bob, \"its reasoner ended without answering\")");
    assertThat(ann.hear("next")).contains("undeliverable(bob", "\"one\"");
    assertThat(ann.hear("next")).contains("undeliverable(bob", "\"three\"");
    ann.say("next").hearsNothing();
    town.logged("bob: leaves 2 messages unread");
  }

  @Test
  void bothEndsSaySoIfASenderLeavesBeforeItsMessageIsRead() throws Exception {
    Puppet bob = town.agent("bob");
    town.agent("ann").say("tell bob one").exit();
    town.logged("ann: leaves before bob has read 1 message");
    bob.exit();
    town.logged("bob: leaves 1 message unread");
  }

  @Test
  void anAnswerBehindHeldMessagesIsNotHeldUp() throws Exception {
    Puppet bob = town.agent("bob").say("ask ann 20 done");
    Puppet ann = town.agent("ann");
    ann.hear("next");
    for (int i = 0; i < 140; i++) {
      ann.say("tell bob " + "x".repeat(1 << 20));
    }
    ann.say("answer yes");
    assertThat(bob.hear()).isEqualTo("answer yes");
  }

  @Test
  void anAgentThatMovesIsFoundAgain() throws Exception {
    Puppet ann = town.agent("ann");
    for (int life = 0; life < 3; life++) {
      ann.say("tell bob " + life);
      Puppet bob = town.agent("bob");
      assertThat(bob.hear("next")).isEqualTo("tell ann " + life);
      bob.exit();
    }
    ann.say("next").hearsNothing();
  }

  @Test
  void aRestartedNameserverIsRefilledAndGivesNoLiveNameAway() throws Exception {
    Puppet ann = town.agent("ann").say("tell bob before");
    Puppet bob = town.agent("bob");
    Puppet carol = town.agent("carol");
    assertThat(bob.hear("next")).isEqualTo("tell ann before");
    town.stopNameserver();
    ann.say("tell bob,carol during");
    assertThat(bob.hear("next")).isEqualTo("tell ann during");
    town.restartNameserver();
    assertThatThrownBy(() -> town.agent("bob")).hasMessageContaining("taken");
    assertThat(carol.hear("next")).isEqualTo("tell ann during");
    assertThat(ann.hear("ask nameserver 5 agents")).isEqualTo("answer [ann, bob, carol]");
  }

  @Test
  void aReasonerThatStopsReadingHoldsItsSenderBackAndLosesNothing() throws Exception {
    String text = "x".repeat(1 << 20);
    Puppet bob = town.agent("bob");
    Puppet ann = town.agent("ann");
    var written = new AtomicInteger();
    Future<?> sent =
        meanwhile(() -> {
          while (written.get() < 250) {
            ann.say("tell bob " + written.get() + text);
            written.incrementAndGet();
          }
          return null;
        });
    // Bob's aide holds 128 MB. Ann's holds 16 to 32, as it reads on only once it is half empty.
    for (int before = -1; before != written.get() || before < 140; Thread.sleep(300)) {
      before = written.get();
    }
    assertThat(written.get()).isLessThan(170);
    Puppet carol = town.agent("carol").say("ask bob 30 still there");
    assertThat(bob.hear("next question")).isEqualTo("question carol still there");
    bob.say("answer yes");
    assertThat(carol.hear()).isEqualTo("answer yes");
    for (int i = 0; i < 250; i++) {
      assertThat(bob.hear("next").equals("tell ann " + i + text)).isTrue();
    }
    sent.get();
  }

  @Test
  void aQueueThatNeverMovesGivesMessagesBackAndLetsAnswersPast() throws Exception {
    String text = "x".repeat(8 << 20);
    Puppet bob = town.agent("bob").say("ask ann -1 done");
    Puppet ann = impatient("ann");
    assertThat(ann.hear("next")).isEqualTo("question bob done");
    for (int i = 0; i < 24; i++) {
      ann.say("tell bob " + i + text);
    }
    ann.say("answer yes");
    assertThat(bob.hear()).isEqualTo("answer yes");
    Matcher first =
        Pattern.compile("its queue has been full for 3s\", \"([0-9]+)x").matcher(ann.hear("next"));
    assertThat(first.find()).isTrue();
    int delivered = Integer.parseInt(first.group(1));
    for (int i = 0; i < 24; i++) {
      if (i != delivered) {
        assertThat((i < delivered ? bob : ann).hear("next")).containsPattern("[ \"]" + i + "x");
      }
    }
  }

  @Test
  void anAideExitsWithItsReasonersStatusOnceWhatItSentIsDelivered() throws Exception {
    Future<Integer> status =
        town.program(
            "ann",
            Syntax.named("lines", false),
            "sh",
            "-c",
            "sleep 100 & echo tell bob bye; echo ask bob -1 well; exit 7");
    Thread.sleep(500);
    assertThat(status).isNotDone();
    Puppet bob = town.agent("bob");
    assertThat(status.get()).isEqualTo(7);
    assertThat(bob.hear("next") + ", " + bob.hear("next"))
        .isEqualTo("tell ann bye, question ann well");
    bob.say("answer too late").exit();
  }

  @Test
  void aKilledReasonersAskerIsTold() throws Exception {
    Future<Integer> status =
        town.program(
            "bob", Syntax.named("lines", false), "sh", "-c", "echo next; read q; kill -9 $$");
    assertThat(town.agent("ann").hear("ask bob -1 hello"))
        .contains("undeliverable", "ended without answering");
    assertThat(status.get()).isEqualTo(137);
  }

  @Test
  void garbageAndOversizedFramesAreTurnedAwayAndHarmNobody() throws Exception {
    Puppet bob = town.agent("bob");
    String address = bob.hear("ask nameserver 5 address(bob)").substring("answer ".length());
    var random = new Random(1);
    for (String target : List.of(address, town.address())) {
      for (int length : new int[] {-1, 1 << 30, 1025, 1, 40, 900}) {
        try (var socket = new Socket()) {
          socket.connect(Endpoints.parse(target));
          var bytes = new byte[1000];
          random.nextBytes(bytes);
          socket.getOutputStream().write(ByteBuffer.wrap(bytes).putInt(length).array());
          town.logged(length > 0 && length < 1000 ? "makes no sense" : "over the limit of 1,024");
        }
      }
    }
    town.agent("ann").say("tell bob still fine");
    assertThat(bob.hear("next")).isEqualTo("tell ann still fine");
  }
}

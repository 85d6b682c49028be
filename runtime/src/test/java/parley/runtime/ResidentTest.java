package parley.runtime;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parley.kernel.LimitException;
import parley.kernel.Message;

class ResidentTest extends WithParley {
  @Test
  void aResidentOutlivesTheConversationsThatItServes() throws Exception {
    var left = new int[] {2};
    Resident stock =
        parley.resident(
            "stock",
            (_, context) -> {
              if (left[0] == 0) {
                context.reply("fail", "sold out");
              } else {
                context.reply("ticket", left[0]--);
              }
            });
    Setup setup = asking("1..2 or fail").mind("a", stock.asMind());
    assertThat(List.of(run(setup), run(setup), run(setup)))
        .map(outcome -> outcome.result("r").toString())
        .containsExactly("2", "1", "declined");
    stock.stop();
    assertThatThrownBy(() -> stock.tell("more")).hasMessageContaining("has stopped");
    assertThat(run(setup).reason()).contains("the resident stock has stopped");
  }

  @Test
  void aReplyCanBeKeptForLaterAndNamesWhatItAnswers() throws Exception {
    var askers = new ArrayList<Address>();
    Resident slow =
        parley.resident(
            "slow",
            (message, context) -> {
              if (message.performative().equals("ring")) {
                context.send(askers.removeFirst(), "pong", message.args().getFirst());
              } else {
                askers.add(context.sender());
                context.after(Duration.ofMillis(10), "ring", message.id());
              }
            });
    Message reply = slow.ask("ping").get();
    assertThat(reply.sender()).isEqualTo("slow");
    assertThat(reply.inReplyTo()).isPositive().isEqualTo(reply.args().getFirst().asLong());
  }

  @Test
  void fastSendersAreHeldBackAndKeepTheirOrder() throws Exception {
    int each = 100_000;
    var sent = new AtomicLong();
    var longestQueue = new AtomicLong();
    var done = new CountDownLatch(4 * each);
    var next = new long[4];
    Resident sink =
        parley.resident(
            "sink",
            (message, _) -> {
              assertThat(message.args().get(1).asLong())
                  .isEqualTo(next[(int) message.args().get(0).asLong()]++);
              done.countDown();
              longestQueue.accumulateAndGet(sent.get() - (4L * each - done.getCount()), Math::max);
            });
    for (int id = 0; id < 3; id++) {
      int source = id;
      parley
          .resident(
              "source",
              (message, context) -> {
                long number = message.args().getFirst().asLong();
                for (int i = 0; i < 10; i++) {
                  sent.incrementAndGet();
                  context.send(sink, "item", source, number + i);
                }
                if (number + 10 < each) {
                  context.send(context.self(), "next", number + 10);
                }
              })
          .tell("next", 0);
    }
    for (int i = 0; i < each; i++) {
      sent.incrementAndGet();
      sink.tell("item", 3, i);
    }
    assertThat(done.await(60, SECONDS)).as(log.toString()).isTrue();
    assertThat(longestQueue.get()).isLessThan(3L * Resident.CAPACITY);
  }

  @Test
  void residentsThatFloodEachOtherDoNotDeadlock() throws Exception {
    var done = new CountDownLatch(3 * 20_000);
    var ring = new ArrayList<Resident>();
    for (int i = 0; i < 3; i++) {
      int next = (i + 1) % 3;
      ring.add(
          parley.resident(
              "r" + i,
              (message, context) -> {
                if (message.args().isEmpty()) {
                  IntStream.range(0, 20_000).forEach(_ -> context.send(ring.get(next), "hop", 5));
                } else if (message.args().getFirst().asLong() > 0) {
                  context.send(ring.get(next), "hop", message.args().getFirst().asLong() - 1);
                } else {
                  done.countDown();
                }
              }));
    }
    for (Resident resident : ring) {
      resident.tell("flood");
    }
    assertThat(done.await(60, SECONDS)).isTrue();
  }

  @Test
  void endlessPairsAndLoopsStarveNobodyAndStillHearStop() throws Exception {
    var busy = new ArrayList<Resident>();
    for (int i = 0; i < 4; i++) {
      Resident echo = parley.resident("echo", (_, context) -> context.reply("again"));
      busy.add(parley.resident("pair", (_, context) -> context.send(echo, "again")));
      busy.add(parley.resident("loop", (_, context) -> context.send(context.self(), "again")));
    }
    for (Resident resident : busy) {
      resident.tell("go");
    }
    assertThat(run(sample("ping-pong", Map.of())).isDone()).isTrue();
    for (Resident resident : busy) {
      resident.stop();
      resident.stopped().get();
    }
  }

  @Test
  void aMailboxThatNothingCanHoldBackOverflowsAtALimit() throws Exception {
    Resident bomb =
        parley.resident(
            "bomb",
            (_, context) ->
                IntStream.range(0, 2_000_000).forEach(_ -> context.send(context.self(), "m")));
    bomb.tell("go");
    assertThatThrownBy(bomb.stopped()::get).hasRootCauseInstanceOf(LimitException.class);
  }

  @Test
  void aHandlerThatThrowsStopsItsResidentAndTellsWhoeverWaits() throws Exception {
    Resident fragile =
        parley.resident(
            "fragile",
            (_, _) -> {
              throw new IOException("broken");
            });
    assertThatThrownBy(fragile.ask("anything")::get).hasMessageContaining("fragile has stopped");
    assertThatThrownBy(() -> fragile.tell("more")).hasMessageContaining("has stopped");
    assertThat(log).anyMatch(line -> line.contains("IOException: broken"));
  }
}

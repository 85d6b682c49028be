package parley.aide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import parley.aide.relay.Letter;
import parley.kernel.Message;
import parley.kernel.Term;
import parley.runtime.Address;
import parley.runtime.Parley;
import parley.runtime.Resident;

class ResidentsTest {
  @AutoClose private final Town town = new Town();
  private final Network network = town.network();
  private final Parley parley = town.keep(new Parley(2, town.log::add));
  private final BlockingQueue<Message> got = new LinkedBlockingQueue<>();

  private Resident join(String name, Resident.Handler handler) throws IOException {
    Resident resident = parley.resident(name, handler);
    network.join(resident);
    return resident;
  }

  @Test
  void aResidentAnswersAnAide() throws Exception {
    join(
        "adder",
        (message, context) -> {
          long sum = message.args().stream().mapToLong(Term::asLong).sum();
          context.reply(message.performative(), sum);
        });
    Puppet ann = town.agent("ann");
    assertThat(ann.hear("ask adder 30 answer(1, 2)")).isEqualTo("answer 3");
    assertThat(ann.hear("rfp adder 30 proposal(4)")).isEqualTo("proposal 4");
    assertThat(ann.hear("ask adder 30 sum(2, 2)")).isEqualTo("answer sum(4)");
    assertThat(ann.say("tell adder sum(5)").hear("next")).isEqualTo("tell adder sum(5)");
    assertThat(ann.hear("ask adder -1 sum(x)")).contains("undeliverable(adder");
  }

  @Test
  void aResidentTellsAndAsksAnAide() throws Exception {
    Address told = network.address("ann", "retraction");
    Address asked = network.question("ann", Duration.ofSeconds(30));
    Resident bob =
        join(
            "bob",
            (message, context) -> {
              if (message.sender().isEmpty()) {
                context.send(told, "price", "old text", 3);
                context.send(asked, "question", "how are you?");
                context.send(network.question("nobody", Duration.ZERO), "hello");
              } else {
                got.add(message);
              }
            });
    Puppet ann = town.agent("ann");
    bob.tell("go");
    assertThat(got.take())
        .returns("timeout", Message::performative)
        .returns(3L, Message::inReplyTo);
    assertThat(ann.hear("next")).isEqualTo("retraction bob price(\"old text\", 3)");
    assertThat(ann.hear("next")).isEqualTo("question bob how are you?");
    ann.say("answer very well");
    assertThat(got.take())
        .hasToString("!ann -> !bob  answer(\"very well\")")
        .returns(2L, Message::inReplyTo);
  }

  @Test
  void aFastSenderIsHeldBackAndOrderHolds() throws Exception {
    int count = 600_000;
    var sent = new AtomicInteger();
    var gate = new CountDownLatch(1);
    var next = new AtomicInteger();
    var done = new CountDownLatch(1);
    join(
        "sink",
        (message, _) -> {
          gate.await();
          if (message.args().getFirst().asLong() != next.getAndIncrement() || next.get() == count) {
            done.countDown();
          }
        });
    Address sink = network.address("sink");
    join(
            "source",
            (_, context) -> {
              context.send(sink, "n", sent.getAndIncrement());
              if (sent.get() < count) {
                context.send(context.self(), "more");
              }
            })
        .tell("more");
    // A held sender goes on only once its outbox is half empty, so it may stop that much short of
    // the most.
    for (int before = -1; before != sent.get() || before < 200_000; Thread.sleep(300)) {
      before = sent.get();
    }
    assertThat(sent.get()).isLessThan(450_000);
    gate.countDown();
    done.await();
    assertThat(next).hasValue(count);
  }

  @Test
  void aThousandAgentsRegisterAndPassAMessageRound() throws Exception {
    Resident first = null;
    for (int i = 999; i >= 0; i--) {
      Address next = network.address(i == 999 ? "ann" : "r" + (i + 1));
      first =
          join(
              "r" + i,
              (message, context) ->
                  context.send(next, "hops", message.args().getFirst().asLong() + 1));
    }
    Puppet ann = town.agent("ann");
    first.tell("hops", 0);
    assertThat(ann.hear("next")).isEqualTo("tell r999 hops(1000)");
    assertThat(ann.hear("ask nameserver 30 agents").split(",", -1)).hasSize(1001);
  }

  @Test
  void whatIsSentAfterTheNetworkHasClosedComesBackAtOnce() throws Exception {
    Address ann = network.question("ann", Duration.ofSeconds(Long.MAX_VALUE));
    Resident bob =
        join(
            "bob",
            (message, context) -> {
              if (message.sender().isEmpty()) {
                context.send(ann, "big", "x".repeat(Letter.SIZE));
              } else {
                got.add(message);
              }
            });
    network.close();
    for (int i = 0; i < 4; i++) {
      bob.tell("go");
      assertThat(got.take().content()).contains("undeliverable", "has left the network");
    }
  }

  @Test
  void aStoppedResidentGivesUpItsName() throws Exception {
    join("bob", (_, _) -> {}).stop();
    assertThat(town.agent("bob").say("tell bob mine").hear("next")).isEqualTo("tell bob mine");
  }
}

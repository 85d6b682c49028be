package parley.aide.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.aide.Town;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.aide.wire.Endpoints;
import parley.aide.wire.Transport;
import parley.kernel.Term;

/** Two relays with a bad line between them. */
class ReconnectionTest {
  @AutoClose private final Town town = new Town();
  private final EventLoopGroup loops = Transport.loops(2);
  private final BlockingQueue<Letter> received = new LinkedBlockingQueue<>();
  private final BlockingQueue<Letter> returned = new LinkedBlockingQueue<>();
  private Proxy proxy;
  private Relay ann;

  private Relay relay(String name, UnaryOperator<InetSocketAddress> outside) throws IOException {
    var terms =
        new Membership(
            Endpoints.parse(town.address()),
            null,
            Duration.ofSeconds(2),
            Lattice.BUILT_IN,
            town.log::add);
    var receiver =
        new Receiver() {
          @Override
          public void receive(Delivery delivery) {
            received.add(delivery.letter());
            if (!delivery.isQuestion()) {
              delivery.done();
            }
          }

          @Override
          public void returned(Letter notice) {
            returned.add(notice);
          }

          @Override
          public void evicted(String why) {}
        };
    Relay relay =
        new Relay(loops, terms, town.owner.credential(name), receiver, Relay.ROOM, outside)
            .register();
    relay.open();
    return relay;
  }

  @BeforeEach
  void connect() throws IOException {
    town.keep(() -> loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).await());
    proxy = town.keep(new Proxy());
    ann = relay("ann", UnaryOperator.identity());
    relay("bob", proxy::before);
  }

  private void tell(int number, int padding) {
    ann.tell(new Letter("bob", MessageType.TELL, Term.of(List.of(number, "x".repeat(padding)))));
  }

  private void expect(int number) throws InterruptedException {
    assertThat(received.take().content().asList().getFirst().asLong()).isEqualTo(number);
  }

  @Test
  void connectionsThatAreCutInMidFrameLoseNothingAndRepeatNothing() throws Exception {
    proxy.budget = 400_000;
    for (int i = 0; i < 20_000; i++) {
      tell(i, i % 500);
    }
    for (int i = 0; i < 20_000; i++) {
      expect(i);
    }
    ann.flushed().get();
    assertThat(proxy.cuts.get()).isGreaterThan(15);
    assertThat(received).isEmpty();
    assertThat(returned).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"7fffffff00", "0000000301ffff", "000000020005"})
  void aSpoiltFrameOnATrustedConnectionIsSentAgain(String hex) throws Exception {
    tell(0, 0);
    expect(0);
    proxy.forged = HexFormat.of().parseHex(hex);
    tell(1, 0);
    tell(2, 0);
    expect(1);
    expect(2);
    assertThat(proxy.forged).isNull();
    assertThat(returned).isEmpty();
  }

  @Test
  void aPeerThatStopsReadingItsSocketIsGivenUpAndEverythingComesBack() throws Exception {
    var answer = new CompletableFuture<Letter>();
    ann.ask(
        new Letter("bob", MessageType.QUESTION, Term.of(List.of(0))),
        Relay.FOR_EVER,
        answer::complete);
    expect(0);
    proxy.frozen = true;
    for (int i = 0; i < 40; i++) {
      tell(i, 1 << 20);
    }
    assertThat(ann.hasRoom()).isFalse();
    assertThat(answer.get().content().toString())
        .contains("undeliverable", "silent", "may not have read");
    for (int i = 0; i < 40; i++) {
      assertThat(returned.take().content().toString()).contains("undeliverable", "[" + i + ",");
    }
    ann.flushed().get();
  }
}

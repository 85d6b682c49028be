package parley.benchmarks;

import com.typesafe.config.ConfigFactory;
import java.time.Duration;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** One-way messages between two actor systems on Artery TCP. A message is a bare integer. */
public final class PekkoRemoting {
  private PekkoRemoting() {}

  /** Takes {@code source} or {@code sink}, the threads of each, and the batches in the window. */
  public static void main(String[] args) {
    ActorSystem system = system(args[1]);
    if (args[0].equals("sink")) {
      system.actorOf(Props.create(Sink.class, Sink::new), "sink");
      System.out.println(((ExtendedActorSystem) system).provider().getDefaultAddress());
      return;
    }
    Sampling.report(() -> {
      try (var others = new Processes()) {
        String address =
            others.await(
                Table.java(Table.OPTIONS, Table.job(PekkoRemoting.class, "sink", args[1])));
        ActorRef sink =
            system
                .actorSelection(address + "/user/sink")
                .resolveOne(Duration.ofSeconds(30))
                .toCompletableFuture()
                .get();
        var window = new Window(Integer.parseInt(args[2]));
        ActorRef source =
            system.actorOf(Props.create(Sender.class, () -> new Sender(sink, window)));
        return Sampling.rate(
            ParleyRemoting.MESSAGES,
            () -> {
              source.tell("start", source);
              window.await();
            });
      }
    });
  }

  /** Actor references are compressed within the warm-up, and no queue can overflow. */
  private static ActorSystem system(String threads) {
    return ActorSystem.create(
        "bench",
        ConfigFactory.parseString(
            """
            pekko.loglevel = OFF
            pekko.stdout-loglevel = OFF
            pekko.actor.provider = remote
            pekko.actor.default-mailbox.mailbox-type = "org.apache.pekko.dispatch.SingleConsumerOnlyUnboundedMailbox"
            pekko.actor.default-dispatcher {
              throughput = 50
              fork-join-executor { parallelism-min = %1$s, parallelism-max = %1$s }
            }
            pekko.remote.default-remote-dispatcher.fork-join-executor { parallelism-min = %1$s, parallelism-max = %1$s }
            pekko.remote.artery {
              transport = tcp
              canonical { hostname = 127.0.0.1, port = 0 }
              advanced {
                inbound-lanes = 1
                outbound-lanes = 1
                outbound-message-queue-size = 100000
                compression.actor-refs.advertisement-interval = 1s
                compression.manifests.advertisement-interval = 1s
              }
            }
            """
                .formatted(threads)));
  }

  private static final class Sender extends UntypedAbstractActor {
    private final ActorRef sink;
    private final Window window;

    Sender(ActorRef sink, Window window) {
      this.sink = sink;
      this.window = window;
    }

    @Override
    public void onReceive(Object message) {
      window.refill(message.equals("start"), number -> sink.tell(number, getSelf()));
    }
  }

  private static final class Sink extends UntypedAbstractActor {
    private long received;

    @Override
    public void onReceive(Object message) {
      Sampling.check((Integer) message == received++ % ParleyRemoting.MESSAGES, message);
      if (received % ParleyRemoting.BATCH == 0) {
        getSender().tell(0, getSelf());
      }
    }
  }
}

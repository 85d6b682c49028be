package parley.benchmarks;

import com.typesafe.config.ConfigFactory;
import java.util.concurrent.CountDownLatch;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;
import org.jspecify.annotations.Nullable;

/** The work as classic Pekko actors, on its fastest mailbox. */
public final class PekkoWork {
  private record Ball(int left) {}

  private record Propose(int price) {}

  private enum Signal {
    CFP,
    ACCEPT,
    REJECT,
    DONE,
    ENDED,
    REQUEST,
    AGREE
  }

  private static final Props MANAGER = Props.create(Manager.class, Manager::new);
  private static final Props BIDDER = Props.create(Bidder.class, Bidder::new);

  private PekkoWork() {}

  /** Takes the work, the dispatcher's threads and throughput, and how many run at once. */
  public static void main(String[] args) {
    ActorSystem system = system(args[1], args[2]);
    int width = Integer.parseInt(args[3]);
    Sampling.report(() ->
        switch (args[0]) {
          case "ping-pong" -> pingPong(system, width, 20_000_000 / Math.max(2, width));
          case "nets" -> contractNets(system, width, 500_000 / width);
          case "squares" -> PekkoSquares.rate(system, width, 2_000_000);
          case "heap" -> parked(system, width);
          default -> throw new IllegalArgumentException(args[0]);
        });
  }

  private static ActorSystem system(String threads, String throughput) {
    return ActorSystem.create(
        "bench",
        ConfigFactory.parseString(
            """
            pekko.loglevel = OFF
            pekko.stdout-loglevel = OFF
            pekko.actor.default-mailbox.mailbox-type = "org.apache.pekko.dispatch.SingleConsumerOnlyUnboundedMailbox"
            pekko.actor.default-dispatcher {
              throughput = %2$s
              fork-join-executor { parallelism-min = %1$s, parallelism-max = %1$s }
            }
            """
                .formatted(threads, throughput)));
  }

  /** One message in flight for each pair. The actors are made outside the timed part. */
  private static double pingPong(ActorSystem system, int pairs, int messages) throws Exception {
    return Sampling.median(() -> {
      var done = new CountDownLatch(pairs);
      var actors = new ActorRef[2 * pairs];
      for (int i = 0; i < actors.length; i++) {
        actors[i] = system.actorOf(Props.create(Player.class, () -> new Player(done)));
      }
      double seconds =
          Sampling.seconds(() -> {
            for (int i = 0; i < pairs; i++) {
              actors[2 * i].tell(new Ball(messages - 1), actors[2 * i + 1]);
            }
            Sampling.await(done);
          });
      for (ActorRef actor : actors) {
        system.stop(actor);
      }
      return (double) pairs * messages / seconds;
    });
  }

  private static final class Player extends UntypedAbstractActor {
    private final CountDownLatch done;

    Player(CountDownLatch done) {
      this.done = done;
    }

    @Override
    public void onReceive(Object message) {
      int left = ((Ball) message).left();
      if (left == 0) {
        done.countDown();
      } else {
        getSender().tell(new Ball(left - 1), getSelf());
      }
    }
  }

  /** Ten messages and four new actors for each conversation, counted once all four have stopped. */
  private static double contractNets(ActorSystem system, int lanes, int each) throws Exception {
    return Sampling.rate(
        (long) lanes * each,
        () -> {
          var done = new CountDownLatch(lanes);
          for (int i = 0; i < lanes; i++) {
            system.actorOf(Props.create(Lane.class, () -> new Lane(each, done)));
          }
          Sampling.await(done);
        });
  }

  /** Runs conversations one after another. */
  private static final class Lane extends UntypedAbstractActor {
    private final CountDownLatch done;
    private int left;

    Lane(int left, CountDownLatch done) {
      this.left = left;
      this.done = done;
    }

    @Override
    public void preStart() {
      getContext().actorOf(MANAGER);
    }

    @Override
    public void onReceive(Object ended) {
      if (--left > 0) {
        getContext().actorOf(MANAGER);
      } else {
        done.countDown();
        getContext().stop(getSelf());
      }
    }
  }

  private static final class Manager extends UntypedAbstractActor {
    private final ActorRef[] bidders = new ActorRef[3];
    private @Nullable ActorRef best;
    private int lowest = Integer.MAX_VALUE;
    private int bids;

    @Override
    public void preStart() {
      for (int i = 0; i < bidders.length; i++) {
        bidders[i] = getContext().actorOf(BIDDER);
        bidders[i].tell(Signal.CFP, getSelf());
      }
    }

    @Override
    public void onReceive(Object message) {
      if (!(message instanceof Propose(int price))) {
        getContext().stop(getSelf());
        return;
      }
      if (price < lowest) {
        lowest = price;
        best = getSender();
      }
      if (++bids == bidders.length) {
        for (ActorRef bidder : bidders) {
          bidder.tell(bidder.equals(best) ? Signal.ACCEPT : Signal.REJECT, getSelf());
        }
      }
    }

    @Override
    public void postStop() {
      getContext().getParent().tell(Signal.ENDED, ActorRef.noSender());
    }
  }

  private static final class Bidder extends UntypedAbstractActor {
    @Override
    public void onReceive(Object message) {
      if (message == Signal.CFP) {
        getSender().tell(new Propose(getSelf().hashCode() & 1023), getSelf());
        return;
      } else if (message == Signal.ACCEPT) {
        getSender().tell(Signal.DONE, getSelf());
      }
      getContext().stop(getSelf());
    }
  }

  /** Live heap for each pair of actors that have exchanged request and agree, and now wait. */
  private static double parked(ActorSystem system, int conversations) throws Exception {
    var agreed = new CountDownLatch(conversations);
    Props party = Props.create(Party.class, () -> new Party(agreed));
    long before = Sampling.liveHeap();
    for (int i = 0; i < conversations; i++) {
      system.actorOf(party).tell(Signal.REQUEST, system.actorOf(party));
    }
    Sampling.await(agreed);
    return (double) (Sampling.liveHeap() - before) / conversations;
  }

  private static final class Party extends UntypedAbstractActor {
    private final CountDownLatch agreed;

    /** Kept, as a party that means to go on must keep it. */
    @Nullable ActorRef peer;

    Party(CountDownLatch agreed) {
      this.agreed = agreed;
    }

    @Override
    public void onReceive(Object message) {
      peer = getSender();
      if (message == Signal.REQUEST) {
        peer.tell(Signal.AGREE, getSelf());
      } else {
        agreed.countDown();
      }
    }
  }
}

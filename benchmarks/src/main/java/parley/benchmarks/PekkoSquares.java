package parley.benchmarks;

import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** The sum of squares as three classic actors. The service is its own client. */
final class PekkoSquares {
  /** How many numbers are in flight, at the most. */
  static final int WINDOW = 256;

  private PekkoSquares() {}

  static double rate(ActorSystem system, int window, int count) throws Exception {
    return Sampling.rate(
        count,
        () -> {
          var sum = new CompletableFuture<Long>();
          system.actorOf(Props.create(Service.class, () -> new Service(window, count, sum)));
          Sampling.check(sum.get() == DialogueWork.expected(count), sum);
        });
  }

  private static final class Service extends UntypedAbstractActor {
    private final ActorRef squarer =
        getContext().actorOf(Props.create(Squarer.class, Squarer::new));
    private final ActorRef adder = getContext().actorOf(Props.create(Adder.class, Adder::new));
    private final int count;
    private final CompletableFuture<Long> sum;
    private long sent;
    private long answered;

    Service(int window, int count, CompletableFuture<Long> sum) {
      this.count = count;
      this.sum = sum;
      while (sent < window) {
        squarer.tell(sent++, getSelf());
      }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void onReceive(Object number) {
      if (getSender() == squarer) {
        adder.tell(number, getSelf());
      } else if (++answered == count) {
        sum.complete((Long) number);
        getContext().stop(getSelf());
      } else if (sent < count) {
        squarer.tell(sent++, getSelf());
      }
    }
  }

  private static final class Squarer extends UntypedAbstractActor {
    @Override
    public void onReceive(Object number) {
      getSender().tell((Long) number * (Long) number, getSelf());
    }
  }

  private static final class Adder extends UntypedAbstractActor {
    private long sum;

    @Override
    public void onReceive(Object number) {
      sum += (Long) number;
      getSender().tell(sum, getSelf());
    }
  }
}

package parley.benchmarks;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.concurrent.Semaphore;
import parley.aide.Network;
import parley.aide.names.Nameserver;
import parley.aide.trust.Owner;
import parley.runtime.Address;
import parley.runtime.Parley;
import parley.runtime.Resident;

/** Residents on the network. */
public final class ParleyRemoting {
  /** Messages in one sample. The receiver acknowledges each batch, as Pekko needs it to. */
  static final int MESSAGES = 2_000_000;

  static final int BATCH = 1_000;
  private static final int WINDOW = 16;
  private static final int AGENTS = 1_000;

  private ParleyRemoting() {}

  /** Takes {@code one-way}, {@code register} or {@code ring}; or {@code sink} and a nameserver. */
  public static void main(String[] args) throws Exception {
    if (args[0].equals("sink")) {
      sink(args[1]);
      return;
    }
    Sampling.report(() -> {
      var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
      String nameserver = new Nameserver(loopback, Owner.thisUser(), System.err::println).address();
      return args[0].equals("one-way")
          ? oneWay(nameserver)
          : crowd(nameserver, args[0].equals("ring"));
    });
  }

  private static void sink(String nameserver) throws Exception {
    var received = new long[1];
    Network.at(nameserver)
        .join(
            new Parley()
                .resident(
                    "sink",
                    (message, context) -> {
                      Sampling.check(
                          message.args().getFirst().asLong() == received[0]++ % MESSAGES, message);
                      if (received[0] % BATCH == 0) {
                        context.reply("more");
                      }
                    }));
    System.out.println("ready");
    Thread.sleep(Long.MAX_VALUE);
  }

  private static double oneWay(String nameserver) throws Exception {
    try (var others = new Processes()) {
      others.await(Table.java(Table.OPTIONS, Table.job(ParleyRemoting.class, "sink", nameserver)));
      Network network = Network.at(nameserver);
      Address sink = network.address("sink");
      var window = new Window(WINDOW);
      Resident source =
          new Parley()
              .resident(
                  "source",
                  (message, context) ->
                      window.refill(
                          message.sender().isEmpty(),
                          number -> context.send(sink, "count", number)));
      network.join(source);
      return Sampling.rate(
          MESSAGES,
          () -> {
            source.tell("start");
            window.await();
          });
    }
  }

  /** The milliseconds in which all register, or else the messages a second round a ring of them. */
  private static double crowd(String nameserver, boolean ring) throws Exception {
    Network network = Network.at(nameserver);
    var parley = new Parley();
    var home = new Semaphore(0);
    var agents = new ArrayList<Resident>();
    double seconds =
        Sampling.seconds(() -> {
          for (int i = 0; i < AGENTS; i++) {
            Address next = network.address("agent" + (i + 1) % AGENTS);
            agents.add(
                parley.resident(
                    "agent" + i,
                    (message, context) -> {
                      long left = message.args().getFirst().asLong();
                      if (left == 0) {
                        home.release();
                      } else {
                        context.send(next, "hop", left - 1);
                      }
                    }));
            network.join(agents.getLast());
          }
        });
    return !ring
        ? 1000 * seconds
        : Sampling.rate(
            100L * AGENTS,
            () -> {
              for (Resident each : agents) {
                each.tell("hop", 100);
              }
              home.acquire(AGENTS);
            });
  }
}

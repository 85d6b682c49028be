package parley.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import parley.host.SourceFiles;
import parley.kernel.Source;
import parley.runtime.Budget;
import parley.runtime.Decider;
import parley.runtime.Mind;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Resident;
import parley.runtime.Setup;
import parley.scenes.Scene;

/** The work through Parley's Java API, on a default runtime, with every guard and budget on. */
public final class ParleyWork {
  private static final Decider BIDDER = question -> 1 + question.agent().hashCode() % 3;

  private ParleyWork() {}

  /** Takes the work, how many run at once, and for {@code process} the command. */
  public static void main(String[] args) {
    int width = Integer.parseInt(args[1]);
    int messages = 20_000_000 / Math.max(2, width);
    Sampling.report(() -> {
      try (var parley = new Parley()) {
        return switch (args[0]) {
          case "ping-pong" -> pingPong(parley, width, messages / 2);
          case "nets" -> contractNets(parley, Mind.instant(BIDDER), width, 500_000 / width);
          case "blocking-nets" ->
              contractNets(parley, Mind.blocking(BIDDER), width, 500_000 / width);
          case "residents" -> residents(parley, width, messages);
          case "heap" -> parked(parley, width);
          case "process" -> process(parley, args[2], width);
          default -> throw new IllegalArgumentException(args[0]);
        };
      }
    });
  }

  /** The time includes starting the conversations. */
  private static double pingPong(Parley parley, int conversations, int rounds) throws Exception {
    String text = SourceFiles.read(Path.of("examples/ping-pong.map")).text();
    long messages = 2L * rounds + 1;
    Setup setup =
        parley
            .setUp(
                Scene.compile(new Source("ping-pong", text.replace("(1000)", "(" + rounds + ")"))))
            .budget(Budget.DEFAULT.withMessages(messages));
    return Sampling.rate(conversations * messages, () -> lanes(setup, conversations, 1, messages));
  }

  private static double contractNets(Parley parley, Mind mind, int lanes, int each)
      throws Exception {
    Setup setup = parley.load(Path.of("examples/contract-net.map")).mind("bidder", mind);
    return Sampling.rate((long) lanes * each, () -> lanes(setup, lanes, each, 10));
  }

  private static double process(Parley parley, String command, int inFlight) throws Exception {
    Setup setup =
        parley
            .load(Path.of("benchmarks/scenes/questions.map"))
            .input("times", BarePipe.QUESTIONS / inFlight)
            .budget(Budget.DEFAULT.withQuestions(BarePipe.QUESTIONS))
            .mind("asker", parley.process(command));
    return Sampling.rate(BarePipe.QUESTIONS, () -> lanes(setup, inFlight, 1, 0));
  }

  /** Runs lanes of conversations side by side, and checks the outcome of each. */
  private static void lanes(Setup setup, int lanes, int each, long messages) throws Exception {
    var done = new CountDownLatch(lanes);
    for (int i = 0; i < lanes; i++) {
      new Lane(setup, each, messages, done).next();
    }
    Sampling.await(done);
  }

  private static final class Lane implements Consumer<Outcome> {
    private final Setup setup;
    private final long messages;
    private final CountDownLatch done;
    private int left;

    Lane(Setup setup, int left, long messages, CountDownLatch done) {
      this.setup = setup;
      this.left = left;
      this.messages = messages;
      this.done = done;
    }

    void next() {
      if (left-- > 0) {
        setup.start().onEnd(this);
      } else {
        done.countDown();
      }
    }

    @Override
    public void accept(Outcome outcome) {
      Sampling.check(outcome.isDone() && outcome.messages() == messages, outcome);
      next();
    }
  }

  /** One message in flight for each pair. The residents are made outside the timed part. */
  private static double residents(Parley parley, int pairs, int messages) throws Exception {
    return Sampling.median(() -> {
      var done = new CountDownLatch(pairs);
      Resident.Handler player =
          (message, context) -> {
            long left = message.args().getFirst().asLong();
            if (left == 0) {
              done.countDown();
            } else {
              context.reply("ball", left - 1);
            }
          };
      var servers = new ArrayList<Resident>();
      var all = new ArrayList<Resident>();
      for (int i = 0; i < pairs; i++) {
        Resident partner = parley.resident("partner", player);
        servers.add(
            parley.resident(
                "server",
                (message, context) -> {
                  if (message.args().isEmpty()) {
                    context.send(partner, "ball", messages - 1);
                  } else {
                    player.receive(message, context);
                  }
                }));
        all.add(partner);
      }
      double seconds =
          Sampling.seconds(() -> {
            for (Resident server : servers) {
              server.tell("serve");
            }
            Sampling.await(done);
          });
      all.addAll(servers);
      all.forEach(Resident::stop);
      return (double) pairs * messages / seconds;
    });
  }

  private static double parked(Parley parley, int conversations) throws Exception {
    var exchanged = new CountDownLatch(2 * conversations);
    Setup setup =
        parley.load(Path.of("benchmarks/scenes/parked.map")).watch(_ -> exchanged.countDown());
    long before = Sampling.liveHeap();
    for (int i = 0; i < conversations; i++) {
      setup.start();
    }
    Sampling.await(exchanged);
    return (double) (Sampling.liveHeap() - before) / conversations;
  }
}

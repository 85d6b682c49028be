package parley.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Protocol;
import parley.kernel.Term;
import parley.strobe.Agent;
import parley.strobe.Letter;
import parley.strobe.Outside;
import parley.strobe.Rations;
import parley.strobe.Verdict;

/**
 * A STROBE agent as a {@link Resident}, whose partner is the sender of each message. A message's
 * first argument is its content: text is Scheme as it is written, and any other term is data. A
 * second that is a name is its protocol. Any thread may use this handle.
 */
public final class Strobe {
  /** The performative by which it gives itself a turn, between other messages. */
  private static final String WORK = "strobe work";

  private final Resident resident;
  private final Agent agent;
  private final Consumer<String> log;
  private final Queue<Runnable> requests = new ConcurrentLinkedQueue<>();

  /** The way back to each partner's latest message. */
  private final Map<String, Address> addresses = new HashMap<>();

  private volatile Function<String, @Nullable Address> directory = _ -> null;
  private Resident.@Nullable Context context;
  private final List<Letter> early = new ArrayList<>();
  private boolean turnComing;
  private long alarm = Long.MAX_VALUE;

  Strobe(Parley parley, String name, Consumer<String> lines, Function<Outside, Agent> make) {
    this.log = new ThrottledLog(lines, "");
    this.agent = make.apply(new Outlet());
    this.resident = parley.resident(name, this::receive);
  }

  /**
   * What the partners may use by default: as {@link Rations#DEFAULT}, and no more than a quarter of
   * the heap.
   */
  public static Rations rations() {
    return new Rations(
        Rations.DEFAULT.message(),
        Math.min(Rations.DEFAULT.total(), Runtime.getRuntime().maxMemory() / 4));
  }

  /** The resident, for other residents to send to, or for a network to take in. */
  public Resident resident() {
    return resident;
  }

  /**
   * Says where to send to each name. With no address, a message goes the way by which that
   * partner's latest came.
   */
  public Strobe directory(Function<String, @Nullable Address> addressOf) {
    directory = addressOf;
    return this;
  }

  /** Lets it pursue its goals, and send what its file has sent. Its first message does so too. */
  public Strobe start() {
    request(() -> {});
    return this;
  }

  /**
   * Hands the messages of a protocol to a scene, in which the partner plays the one agent that is
   * guarded.
   *
   * @return a future that fails if the scene has no such agent, or has inputs
   */
  public CompletableFuture<Void> speak(String protocol, Protocol guarded) {
    return CompletableFuture.runAsync(() -> agent.speak(protocol, guarded), this::request);
  }

  /**
   * Sends it a message in a partner's name, and gives a future of the reply, if it is one that gets
   * a reply.
   */
  public CompletableFuture<Letter> ask(String partner, String performative, String content) {
    var reply = new CompletableFuture<Letter>();
    request(() ->
        agent.receive(
            new Letter(partner, performative, content), (Consumer<Letter>) reply::complete));
    return reply;
  }

  /**
   * What a partner has taught, as the definitions in which its environment differs from the global
   * one.
   */
  public CompletableFuture<List<String>> taught(String partner) {
    return CompletableFuture.supplyAsync(
        () -> Objects.requireNonNullElse(agent.taught(partner), List.of()), this::request);
  }

  /** Its whole state, for {@link Parley#strobe(String, byte[], Rations)}. */
  public CompletableFuture<byte[]> store() {
    return CompletableFuture.supplyAsync(agent::store, this::request);
  }

  /** It as a mind, whose global procedures answer the decisions of their names. */
  public Mind asMind() {
    return (question, reply) -> {
      List<Term> args = List.copyOf(question.args());
      request(() ->
          agent.decide(
              question.agent(),
              question.declaration(),
              args,
              verdict -> {
                switch (verdict) {
                  case Verdict.Value(Term term) -> reply.answer(term);
                  case Verdict.Fail(String reason) -> reply.answer(Mind.fail(reason));
                  case Verdict.Broke(String reason) -> reply.broke(reason);
                }
              }));
    };
  }

  private void request(Runnable action) {
    var cell = (ResidentCell) resident;
    if (cell.refuses()) {
      throw new IllegalStateException("the resident " + resident.name() + " has stopped");
    }
    requests.add(action);
    cell.deliver(
        new Message("", resident.name(), resident.name(), WORK, List.of(Bool.FALSE), 0, 0), null);
  }

  private void receive(Message message, Resident.Context present) {
    context = present;
    early.forEach(letter -> send(letter, null));
    early.clear();
    if (!message.performative().equals(WORK) || !message.sender().equals(resident.name())) {
      addresses.put(message.sender(), present.sender());
      agent.receive(
          Letter.of(message.sender(), message.performative(), message.args()), present.sender());
      if (addresses.size() > 2 * agent.partners().size()) {
        addresses.keySet().retainAll(agent.partners());
      }
    } else if (!message.args().isEmpty()) {
      if (requests.poll() instanceof Runnable request) {
        request.run();
      }
    } else {
      turnComing = false;
      if (!agent.work()) {
        setAlarm(present);
        return;
      }
    }
    // Its turn comes after the messages that already wait, so that it can choose among them.
    if (!turnComing) {
      turnComing = true;
      if (!present.send(resident, WORK)) {
        drain();
      }
    }
  }

  /** It has been told to stop, and takes no more turns. */
  private void drain() {
    turnComing = false;
    for (boolean more = true; more; ) {
      more = agent.work();
    }
  }

  private void setAlarm(Resident.Context present) {
    long now = System.currentTimeMillis();
    if (agent.nextDue() < (alarm <= now ? Long.MAX_VALUE : alarm)) {
      alarm = agent.nextDue();
      present.after(Duration.ofMillis(Math.max(0, alarm - now) + 1), WORK);
    }
  }

  @SuppressWarnings("unchecked") // Only ask makes a token that is no address.
  private void send(Letter letter, @Nullable Object token) {
    if (token instanceof Consumer<?> asker) {
      ((Consumer<Letter>) asker).accept(letter);
    } else if (context == null) {
      early.add(letter);
    } else {
      try {
        Address to =
            token instanceof Address back
                ? back
                : directory.apply(letter.partner()) instanceof Address listed
                    ? listed
                    : addresses.get(letter.partner());
        if (to == null
            || !context.send(to, letter.performative(), letter.args(token != null).toArray())) {
          throw new KindException("it has no address, or has stopped");
        }
      } catch (KindException | LimitException e) {
        log.accept(
            Notation.printable(
                resident.name()
                    + " cannot send "
                    + Notation.clip(letter.toString(), 200)
                    + ": "
                    + e.getMessage()));
      }
    }
  }

  private final class Outlet implements Outside {
    @Override
    public void send(Letter letter, @Nullable Object token) {
      Strobe.this.send(letter, token);
    }

    @Override
    public void log(String line) {
      log.accept(line);
    }

    @Override
    public long now() {
      return System.currentTimeMillis();
    }
  }
}

package parley.runtime;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Change;
import parley.dialogue.Live;
import parley.dialogue.Messages;
import parley.kernel.BadInputException;
import parley.kernel.Decision;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Thrown;
import parley.runtime.cell.Scheduler;
import parley.strobe.TaughtSteps;

/**
 * An i-dialogue that runs as a {@link Resident}, and holds no thread while it waits. Say who its
 * partners are, and {@link #start} it. Any thread may use this handle, before and after that, and
 * the calls take effect in their order.
 *
 * <p>A partner that is not bound is the sender of its name, and is answered the way it came.
 */
public final class LiveDialogue {
  private final DialogueDriver driver;

  LiveDialogue(Engine engine, String name, Live live, TaughtSteps taught) {
    this.driver = new DialogueDriver(engine, name, live, taught);
  }

  /**
   * The resident, for other residents to send to, or for a network to take in. To stop it cancels.
   */
  public Resident resident() {
    return driver.cell;
  }

  /** Says that a partner is a resident, or an agent of the network. */
  public LiveDialogue partner(String name, Address address) {
    Objects.requireNonNull(address);
    return then(() -> driver.partners.bind(name, new AddressContact(driver, name, address)));
  }

  /**
   * Says that a partner is a mind. Each output is a question named after its performative, and each
   * answer is an input: the value, {@code fail(reason)}, or {@code failed(reason)} if the mind
   * broke.
   */
  public LiveDialogue partner(String name, Mind mind) {
    Objects.requireNonNull(mind);
    return then(() -> driver.partners.bind(name, new MindContact(driver, name, mind)));
  }

  /**
   * Says that a partner is every sender that is no other. An output goes to the sender of the
   * latest of their messages that a step has used.
   */
  public LiveDialogue callers(String name) {
    return then(() -> driver.partners.bindCallers(name));
  }

  /** Makes each sender that is no partner a new one, at the end of the order, with this step. */
  public LiveDialogue welcome(String step) {
    return then(() -> {
      driver.live.require(step);
      driver.partners.welcome = step;
    });
  }

  /** Says where to find the partners that are not bound, such as {@code network::address}. */
  public LiveDialogue directory(Function<String, @Nullable Address> addressOf) {
    return then(() -> driver.partners.directory = addressOf);
  }

  /**
   * Puts {@link Messages#SILENCE} in a partner's stream whenever it has kept a step waiting so
   * long.
   *
   * @throws KindException if that is under a millisecond
   */
  public LiveDialogue deadline(String partner, Duration patience) {
    long millis = Math.min(TimeUnit.MILLISECONDS.convert(patience), Limits.DURATION);
    if (millis < 1) {
      throw new KindException("the deadline of " + partner + " must be at least 1ms");
    }
    return then(() -> driver.live.deadline(partner, millis));
  }

  /** A subscriber whose items, terms or plain Java data, are a partner's inputs. */
  public Flow.Subscriber<Object> subscriber(String partner) {
    var input = new FlowInput(driver, partner);
    then(() -> {
      driver.partners.bind(partner, input);
      driver.live.askAgain(partner);
    });
    return input;
  }

  /**
   * A publisher of a partner's outputs, for one subscriber. If that cancels, the partner has ended.
   */
  public Flow.Publisher<Term> publisher(String partner) {
    var output = new FlowOutput(driver, partner);
    then(() -> driver.partners.bind(partner, output));
    return output;
  }

  /** Gives a partner's outputs to an action, which runs on a runtime thread: do not block. */
  public LiveDialogue watch(String partner, Consumer<Term> each) {
    Contact contact =
        (performative, args, _) -> {
          try {
            each.accept(driver.message(performative, args));
          } catch (RuntimeException e) {
            String why = "the watcher of " + partner + " threw " + Thrown.describe(e);
            driver.cell.engine.notices.accept(why);
            driver.live.lose(partner, why);
          }
        };
    return then(() -> driver.partners.bind(partner, contact));
  }

  /** Puts a message, a term or plain Java data, in a partner's stream. It never blocks. */
  public LiveDialogue input(String partner, Object message) {
    Term term = Term.of(message);
    return then(() -> driver.hear(partner, term, null));
  }

  /**
   * Starts a scene in which this dialogue plays the one agent that is guarded. Partners with the
   * names of its other agents, or of their roles, are those. The setup is good for this alone.
   *
   * @throws BadInputException if it has no such agent, or a decision has no mind
   */
  public Conversation play(Setup guarded) {
    var role = new SceneRole(driver, guarded);
    then(() -> driver.partners.scene = role);
    return guarded
        .reserve(Decision.MOVE, role)
        .watch(role::watch)
        .onEnd(outcome -> then(() -> role.ended(outcome)))
        .start();
  }

  /**
   * Lets a sender {@link #teach} it by the STROBE message {@code assertion}, which gets {@code
   * ack}. Nobody may by default.
   */
  public LiveDialogue teacher(String sender) {
    return then(() -> driver.teachers.add(sender));
  }

  /**
   * Evaluates Scheme in a sandbox. A procedure that this defines is the step of its name.
   *
   * @return a future that fails if the lesson has an error, and then nothing has changed
   */
  public CompletableFuture<Void> teach(String lesson) {
    return CompletableFuture.runAsync(() -> driver.learn(lesson), this::request);
  }

  /**
   * Makes changes between two turns.
   *
   * @return a future that fails at the first that names an unknown partner or step
   */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final CompletableFuture<Void> change(Change<Term, Term>... changes) {
    List<Change<Term, Term>> all = List.of(changes);
    return CompletableFuture.runAsync(() -> driver.live.change(all), this::request);
  }

  /** Lets it take turns. */
  public LiveDialogue start() {
    return then(() -> driver.cell.afterEachTurn(driver::work));
  }

  /** What it is waiting for, or the empty string. */
  public CompletableFuture<String> waitingFor() {
    return CompletableFuture.supplyAsync(driver::waitingFor, this::request);
  }

  /** Its whole state, for {@link Parley#restoreDialogue}. Who its partners are is no part of it. */
  public CompletableFuture<byte[]> store() {
    return CompletableFuture.supplyAsync(this::stored, this::request);
  }

  /** Stores it and cancels it, with no turn in between. */
  public CompletableFuture<byte[]> shelve() {
    return CompletableFuture.supplyAsync(
        () -> {
          byte[] stored = stored();
          driver.end(Status.CANCELLED, "the dialogue was shelved");
          return stored;
        },
        // What publishers have delivered up to now waits behind this request, and is stored too.
        action ->
            request(() -> {
              driver.paused = true;
              driver.partners.cancelPublishers();
              then(action);
            }));
  }

  private byte[] stored() {
    return driver.live.store(driver.taught.lessons());
  }

  /** A future of how it ends. Its one result is {@code state}. */
  public CompletableFuture<Outcome> outcome() {
    return driver.outcome.copy();
  }

  /**
   * Waits for its end.
   *
   * @throws InterruptedException if the thread is interrupted; the dialogue goes on
   */
  public Outcome await() throws InterruptedException {
    Scheduler.checkMayBlock("await()");
    try {
      return driver.outcome.get();
    } catch (ExecutionException e) {
      throw new AssertionError("an outcome is always a value", e);
    }
  }

  private void request(Runnable action) {
    driver.cell.engine.checkOpen();
    driver.cell.submit(() -> driver.configure(action));
  }

  private LiveDialogue then(Runnable action) {
    driver.cell.submit(() -> {
      driver.knotWatch.stir();
      driver.configure(action);
    });
    return this;
  }
}

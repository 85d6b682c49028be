package parley.runtime;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.Thrown;
import parley.runtime.ReturnAddress.ToAsker;
import parley.runtime.cell.Cell;
import parley.runtime.cell.Mail;
import parley.runtime.cell.Scheduler;

/** The cell of a resident: its mailbox, its turns and its end. */
final class ResidentCell extends Cell implements Resident {
  /** The messages of one turn. */
  private static final int QUOTA = 128;

  final Engine engine;
  private final String name;
  private final Handler handler;
  final Outbox outbox = new Outbox(this);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final AtomicLong outsideMessages = new AtomicLong();

  /** Those outside who wait for a reply, and must hear if it stops first. */
  private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();

  /** Mail that is collected and not yet opened. */
  private @Nullable Mail batch;

  /** What it does after the messages of each turn. That says whether it has more to do. */
  private @Nullable BooleanSupplier chores;

  /** It had, so it takes messages slowly, and their senders are held back. */
  private boolean behind;

  /** Why it has stopped, if that was not in good order. */
  private volatile @Nullable String failure;

  /** It takes no more messages. */
  private volatile boolean stopping;

  private volatile boolean stopped;
  private volatile boolean someoneWaits;

  private ResidentCell(Engine engine, String name, Handler handler) {
    this.engine = engine;
    this.name = name;
    this.handler = handler;
  }

  static ResidentCell start(Engine engine, String name, Handler handler) {
    var cell = new ResidentCell(engine, name, handler);
    engine.enter(1);
    engine.register.add(cell);
    engine.scheduler.submit(cell);
    return cell;
  }

  @Override
  protected Scheduler scheduler() {
    return engine.scheduler;
  }

  @Override
  protected Then turn() {
    Mail mail = batch;
    if (mail == null) {
      mail = collect();
      releaseSenders();
    }
    for (int left = behind ? 1 : QUOTA; mail != null && left > 0; left--) {
      mail.open();
      mail = mail.following();
      if (outbox.hasFilledAny() && pausesBefore(mail)) {
        return Then.SUSPEND;
      }
    }
    if (chores != null) {
      doChores(chores);
      if (outbox.hasFilledAny() && pausesBefore(mail)) {
        return Then.SUSPEND;
      }
    }
    batch = mail;
    return mail == null && !behind ? Then.REST : Then.AGAIN;
  }

  /** Whether it must wait for a receiver. If so, another thread may resume it at once. */
  private boolean pausesBefore(@Nullable Mail mail) {
    batch = mail;
    if (outbox.takeCongested() instanceof ResidentCell full
        && !stopped
        && engine.backPressure.pause(this, full)) {
      return true;
    }
    return outbox.takeJammed() instanceof Remote full
        && !stopped
        && full.holdsBack(name, () -> scheduler().submit(this));
  }

  private void doChores(BooleanSupplier work) {
    behind = false;
    try {
      behind = !stopped && work.getAsBoolean();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  /** Sets its chores, from its own thread. */
  void afterEachTurn(BooleanSupplier work) {
    chores = work;
  }

  /** Runs an action on its thread, after the messages that wait, even if it has stopped. */
  void submit(Runnable action) {
    post(
        Mail.of(() -> {
          try {
            action.run();
          } catch (RuntimeException | Error e) {
            fail(e);
          }
        }));
  }

  private void fail(Throwable thrown) {
    engine.notices.accept(
        "the resident " + name + " has stopped, because it threw " + Thrown.describe(thrown));
    end(thrown);
  }

  @Override
  public Runnable onStop(Consumer<@Nullable String> action) {
    var waiter = new Waiter(_ -> action.accept(failure));
    if (stopped) {
      waiter.giveUp();
    }
    return () -> waiters.remove(waiter);
  }

  private void releaseSenders() {
    if (someoneWaits) {
      someoneWaits = false;
      engine.backPressure.release(this);
    }
  }

  /** Whether a sender must wait. If so, the next collection of mail releases it. */
  boolean holdsBack() {
    someoneWaits = true;
    return waiting() >= CAPACITY && !stopped;
  }

  boolean refuses() {
    return stopping;
  }

  /** Posts a message, and says whether the mailbox is now full. */
  boolean deliver(Message message, @Nullable Address from) {
    if (waiting() >= OVERFLOW) {
      throw new LimitException(
          "more messages wait for " + name + " than the limit of " + Limits.show(OVERFLOW));
    }
    return post(new Envelope(message, from)) >= CAPACITY;
  }

  private final class Envelope extends Mail {
    private final Message message;
    private final @Nullable Address from;

    Envelope(Message message, @Nullable Address from) {
      this.message = message;
      this.from = from;
    }

    @Override
    public void open() {
      handle(message, from);
    }
  }

  void handle(Message message, @Nullable Address from) {
    if (stopped) {
      engine.notices.accept(
          name + " has stopped, and drops " + Notation.clip(message.toString(), 200));
      return;
    }
    try {
      outbox.answering(message, from);
      handler.receive(message, outbox);
      if (from instanceof Remote.Origin origin) {
        origin.handled();
      }
    } catch (Exception | Error e) {
      fail(e);
    }
  }

  private void end(@Nullable Throwable cause) {
    if (stopped) {
      return;
    }
    failure = cause == null ? failure : name + " threw " + Thrown.describe(cause);
    stopping = true;
    stopped = true;
    outbox.cancelTimers();
    engine.backPressure.release(this);
    engine.register.remove(this);
    waiters.forEach(Waiter::giveUp);
    if (cause == null) {
      ended.complete(null);
    } else {
      ended.completeExceptionally(cause);
    }
    engine.leave(1);
  }

  private final class Waiter {
    private final Consumer<String> lost;

    Waiter(Consumer<String> lost) {
      this.lost = lost;
      waiters.add(this);
    }

    void giveUp() {
      if (waiters.remove(this)) {
        lost.accept("the resident " + name + " has stopped");
      }
    }
  }

  /** Posts a message whose sender waits for a reply. Returns how it says that it no longer does. */
  private Runnable request(Message message, Consumer<Message> replied, Consumer<String> lost) {
    var waiter = new Waiter(lost);
    try {
      deliver(message, new ToAsker(message, replied));
    } catch (LimitException full) {
      waiters.remove(waiter);
      throw full;
    }
    if (stopped) {
      waiter.giveUp();
    }
    return () -> waiters.remove(waiter);
  }

  private Message fromOutside(
      String conversation, String sender, String performative, List<Term> args) {
    return new Message(
        conversation, sender, name, performative, args, outsideMessages.incrementAndGet(), 0);
  }

  private void awaitRoom(String call) throws InterruptedException {
    Scheduler.checkMayBlock(call);
    if (waiting() >= CAPACITY) {
      engine.backPressure.awaitRoom(this);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void tell(String performative, Object... args) throws InterruptedException {
    awaitRoom("tell(), unlike Context.send(),");
    if (stopping) {
      throw new IllegalStateException("the resident " + name + " has stopped");
    }
    deliver(fromOutside("", "", performative, Outbox.terms(args)), null);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Forgetting the waiter cannot fail.
  public CompletableFuture<Message> ask(String performative, Object... args)
      throws InterruptedException {
    awaitRoom("ask(), unlike Context.send(),");
    var reply = new CompletableFuture<Message>();
    Runnable forget =
        request(
            fromOutside("", "", performative, Outbox.terms(args)),
            reply::complete,
            why -> reply.completeExceptionally(new IllegalStateException(why)));
    reply.whenComplete((_, _) -> forget.run());
    return reply;
  }

  @Override
  public void accept(Remote.Origin origin) {
    if (!stopping) {
      deliver(origin.original(), origin);
    }
  }

  @Override
  public Mind asMind() {
    return (question, reply) ->
        reply.onClose(
            request(
                fromOutside(
                    question.conversation(),
                    question.agent(),
                    question.decision(),
                    question.args()),
                message -> answer(message, reply),
                reply::broke));
  }

  private static void answer(Message message, Reply reply) {
    if (message.performative().equals("fail")) {
      reply.answer(Mind.fail(Notation.commas(message.args())));
    } else if (message.args().size() == 1) {
      reply.answer(message.args().getFirst());
    } else {
      reply.broke("its reply " + Notation.clip(message.content(), 120) + " must have one argument");
    }
  }

  /** Stops it, with a reason for those who watch it if it has failed. */
  void stop(@Nullable String reason) {
    failure = reason != null ? reason : failure;
    stop();
  }

  @Override
  public void stop() {
    if (!stopping) {
      stopping = true;
      post(Mail.of(() -> end(null)));
    }
  }

  @Override
  public void shutDown() {
    stop();
  }

  @Override
  public CompletableFuture<Void> stopped() {
    return ended.copy();
  }
}

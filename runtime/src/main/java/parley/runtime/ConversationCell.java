package parley.runtime;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import parley.bdi.Society;
import parley.kernel.Behaviour;
import parley.kernel.Debt;
import parley.kernel.Diagnostic;
import parley.kernel.Durations;
import parley.kernel.Ending;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.runtime.cell.Alarm;
import parley.runtime.cell.Cell;
import parley.runtime.cell.Clock;
import parley.runtime.cell.Mail;
import parley.runtime.cell.Scheduler;
import parley.runtime.cell.SimulatedClock;

/**
 * A conversation and its child scenes. They share one cell, so they share a budget, a clock and a
 * cancellation with no lock between them. Whatever reaches outside has a method of its own, which a
 * {@link CourseCell} replaces.
 */
sealed class ConversationCell extends Cell implements Conversation permits CourseCell {
  /** The steps of one turn. In simulated time, a whole turn takes a millisecond. */
  private static final int QUOTA = 2048;

  /** The steps that a leap of simulated time counts as, so that an endless wait ends soon. */
  private static final int LEAP = 256;

  /** The steps in which a megabyte may be allocated. */
  private static final int MEGABYTE = 1 << 14;

  private static final VarHandle END =
      ConstantBootstraps.fieldVarHandle(
          MethodHandles.lookup(), "end", VarHandle.class, ConversationCell.class, Object.class);

  private record Listener(Consumer<Outcome> action, @Nullable Listener earlier) {}

  final Episode root;
  private final long serial;

  /** What is left of the budget. */
  long messagesLeft;

  long questionsAsked;

  /** The steps since the last {@link Audit}. */
  private int unaudited;

  private @Nullable Extras extras;

  /** The latest {@link Listener}, if any, while it runs; then its {@link Outcome}. */
  private volatile @Nullable Object end;

  ConversationCell(Plan plan, Map<String, Term> inputs, @Nullable RandomGenerator random) {
    extras = random == null ? null : new Extras(random, new SimulatedClock(plan.engine.clock, 0));
    root = new Episode(this, plan, plan.behaviour(inputs, this));
    plan.engine.enter(plan.cast.size());
    serial = plan.engine.nextSerial();
    messagesLeft = plan.budget.messages();
    if (plan.budget.time() instanceof Duration time) {
      post(Mail.of(() -> limitTime(time.toMillis())));
    }
  }

  /** Makes one that the engine neither counts nor runs. */
  ConversationCell(Plan plan, Extras extras, Function<ConversationCell, Behaviour> behaviour) {
    this.extras = extras;
    root = new Episode(this, plan, behaviour.apply(this));
    serial = 0;
    messagesLeft = Long.MAX_VALUE;
  }

  Budget budget() {
    return root.plan.budget;
  }

  String questionId(long number) {
    return id() + "-" + number;
  }

  long seedForPlayers() {
    return (extras != null && extras.random != null ? extras.random : ThreadLocalRandom.current())
        .nextLong();
  }

  /** Who hears what the AgentSpeak agents of a plan print. */
  Society.Listener listener(Plan plan) {
    return plan.engine.playersLog;
  }

  void show(Episode episode, int from, int to, Message message) {
    Objects.requireNonNull(episode.plan.watcher).accept(message);
  }

  void put(Asking question, Mind mind) {
    question.putTo(mind);
  }

  /** A question is no longer with its mind, and may be closed. */
  void attemptEnded(Asking question, boolean closed) {}

  /** From any thread: an attempt has given a value, or else <i>fail</i>. */
  void answered(Attempt attempt, @Nullable Term value, String reason) {
    post(new Attempt.Answer(attempt.question, value, reason));
  }

  /** From any thread: an attempt has broken. */
  void broke(Attempt attempt, String reason) {
    post(
        Mail.of(() -> {
          if (attempt.question.isPresent(attempt)) {
            attempt.question.broken(reason);
          }
        }));
  }

  /**
   * Whether a question whose mind has broken for good waits for a person, or else ends its scene.
   */
  boolean parks(Asking question, Diagnostic reason) {
    return false;
  }

  void notice(String line) {
    engine().notices.accept(line);
  }

  /** Makes sure that closing the runtime finds it. */
  void enlist() {
    engine().register.add(this);
  }

  /** It has ended. */
  void leave() {
    engine().leave(root.plan.cast.size());
  }

  final @Nullable Outcome ended() {
    return end instanceof Outcome outcome ? outcome : null;
  }

  private void limitTime(long millis) {
    Alarm alarm =
        Alarm.of(
            clock().after(millis), this, () -> stop(Budget.spent(Durations.show(millis), "time")));
    extras().timeBudget = alarm;
    clock().set(alarm);
  }

  Engine engine() {
    return root.plan.engine;
  }

  @Override
  protected Scheduler scheduler() {
    return engine().scheduler;
  }

  Clock clock() {
    return extras != null && extras.simulated != null ? extras.simulated : engine().clock;
  }

  Extras extras() {
    if (extras == null) {
      extras = new Extras(null, null);
    }
    return extras;
  }

  /** Counts a question that a real mind is, or is no longer, thinking about. */
  void thinking(int change) {
    if (extras != null) {
      extras.thinking += change;
    }
  }

  @Override
  protected Then turn() {
    try {
      return work();
    } catch (Episode.WatcherThrew e) {
      end(Status.ERROR, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      end(Status.ERROR, "the Java heap is full; " + Engine.HEAP_ADVICE);
    } catch (Throwable bug) {
      Engine.reportBug(bug);
      end(Status.ERROR, "a bug in Parley: " + bug);
    }
    return Then.REST;
  }

  private Then work() {
    if (clock() instanceof SimulatedClock simulated) {
      simulated.resume();
    }
    int left = QUOTA;
    while (left > 0) {
      for (Mail mail = collect(); mail != null; mail = mail.following()) {
        if (!hasEnded() || mail instanceof LedgerRequest) {
          mail.open();
        }
      }
      if (hasEnded()) {
        return Then.REST;
      }
      Episode episode = nextToMove();
      int steps;
      if (episode != null) {
        steps = episode.advance(left);
      } else if (leapt()) {
        steps = LEAP;
      } else {
        enlist();
        return Then.REST;
      }
      left -= steps;
      spend(steps);
      if (hasEnded()) {
        return Then.REST;
      }
    }
    enlist();
    if (clock() instanceof SimulatedClock simulated && extras().random != null) {
      // A cell that is never idle must still meet its alarms.
      simulated.passTo(simulated.now() + 1);
    }
    return Then.AGAIN;
  }

  private @Nullable Episode nextToMove() {
    Episode child = extras == null ? null : extras.nextChild(root.canMove());
    return child != null ? child : root.canMove() ? root : null;
  }

  private boolean leapt() {
    if (extras == null || extras.simulated == null || extras.random == null) {
      return false;
    } else if (waiting() > 0) {
      // An answer that is already in the mail takes no time.
      return true;
    }
    return extras.thinking > 0 ? extras.simulated.waitReally() : extras.simulated.leap();
  }

  /** Counts steps, or their worth in memory, toward the next audit. */
  void spend(int steps) {
    if (hasEnded()) {
      return;
    }
    boolean anotherMegabyte = unaudited / MEGABYTE != (unaudited + steps) / MEGABYTE;
    unaudited += steps;
    if (anotherMegabyte && engine().heap.isNearlyFull()) {
      end(Status.ERROR, "the Java heap is nearly full; " + Engine.HEAP_ADVICE);
    } else if (unaudited >= Audit.period(budget())) {
      String refusal = extras().audit().check(this, unaudited);
      unaudited = 0;
      if (refusal != null) {
        stop(refusal);
      }
    }
  }

  /** Ends with {@code error}, and says what everyone was doing. */
  final void stop(String reason) {
    var report = new ArrayList<>(List.of(new Diagnostic(Diagnostic.ERROR, null, reason)));
    report.addAll(root.behaviour.describe("note"));
    end(new Ending(Status.ERROR, 0, List.copyOf(report)));
  }

  private void end(Status status, String reason) {
    end(Ending.of(status, new Diagnostic(status.toString(), null, reason)));
  }

  /** The only way out. Only the first call counts. */
  void end(Ending ending) {
    if (hasEnded()) {
      return;
    }
    Map<String, Term> results = root.behaviour.results();
    var outcome =
        new Outcome(
            ending.status(),
            root.messages(),
            results.isEmpty() ? Map.of() : Collections.unmodifiableMap(results),
            ending.unread(),
            ending.diagnostics());
    root.close();
    if (extras != null && extras.timeBudget != null) {
      clock().cancel(extras.timeBudget);
    }
    engine().register.remove(this);
    tell((Listener) END.getAndSet(this, outcome), outcome);
    leave();
  }

  private void tell(@Nullable Listener latest, Outcome outcome) {
    if (latest != null && latest.earlier == null) {
      engine().guarded("an action given to onEnd", () -> latest.action.accept(outcome));
      return;
    }
    var listeners = new ArrayList<Listener>();
    for (Listener each = latest; each != null; each = each.earlier) {
      listeners.add(new Listener(each.action, null));
    }
    listeners.reversed().forEach(each -> tell(each, outcome));
  }

  private boolean hasEnded() {
    return end instanceof Outcome;
  }

  long childMessages() {
    return extras == null ? 0 : extras.childMessages;
  }

  @Override
  public String id() {
    return engine().conversationId(serial);
  }

  @Override
  public void cancel() {
    if (!hasEnded()) {
      post(Mail.of(this::endAsCancelled));
    }
  }

  final void endAsCancelled() {
    List<Debt> open = root.behaviour.ledger().stream().filter(Debt::isOpen).toList();
    var left = new ArrayList<String>();
    open.stream().limit(Limits.REPORTED).forEach(debt -> left.add("left open: " + debt));
    if (open.size() > left.size()) {
      left.add("and " + Limits.show(open.size() - left.size()) + " more");
    }
    end(
        Ending.of(
            Status.CANCELLED,
            new Diagnostic(Status.CANCELLED.toString(), null, "the conversation was cancelled")
                .with(left)));
  }

  @Override
  public CompletableFuture<List<Debt>> ledger() {
    var ledger = new CompletableFuture<List<Debt>>();
    if (hasEnded()) {
      ledger.complete(root.behaviour.ledger());
    } else {
      post(new LedgerRequest(ledger));
    }
    return ledger;
  }

  /** The only mail that is opened after the end too. */
  private final class LedgerRequest extends Mail {
    private final CompletableFuture<List<Debt>> ledger;

    LedgerRequest(CompletableFuture<List<Debt>> ledger) {
      this.ledger = ledger;
    }

    @Override
    public void open() {
      ledger.complete(root.behaviour.ledger());
    }
  }

  @Override
  public void shutDown() {
    cancel();
  }

  @Override
  public void onEnd(Consumer<Outcome> action) {
    while (true) {
      Object now = end;
      if (now instanceof Outcome outcome) {
        action.accept(outcome);
        return;
      } else if (END.compareAndSet(this, now, new Listener(action, (Listener) now))) {
        return;
      }
    }
  }
}

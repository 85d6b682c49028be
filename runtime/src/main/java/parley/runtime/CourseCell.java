package parley.runtime;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.bdi.Society;
import parley.host.Inputs;
import parley.kernel.Diagnostic;
import parley.kernel.Durations;
import parley.kernel.Message;
import parley.kernel.RoleName;
import parley.kernel.Saved;
import parley.kernel.Term;
import parley.runtime.cell.SimulatedClock;

/**
 * The cell of a {@link Course}. No scheduler knows it, and what would leave it goes to an observer.
 */
final class CourseCell extends ConversationCell {
  private static final Budget UNLIMITED =
      new Budget(Long.MAX_VALUE, Long.MAX_VALUE, null, Long.MAX_VALUE);

  /** The questions that minds answer, by number. */
  final Map<Long, Asking> open = new LinkedHashMap<>();

  final Map<Long, Diagnostic> parked = new LinkedHashMap<>();

  private final Course.Identity identity;
  private final Course.Observer observer;
  private Budget budget;
  private boolean live;

  CourseCell(
      Edition edition,
      Course.Identity identity,
      Stewardship.Beginning beginning,
      Course.Observer observer,
      @Nullable Saved saved) {
    this.identity = identity;
    this.observer = observer;
    this.budget = UNLIMITED;
    Plan plan = edition.plans.getFirst();
    var random = Plan.random(beginning.seed());
    super(
        plan,
        new Extras(random, new SimulatedClock(null, identity.start())),
        cell ->
            saved != null
                ? plan.behaviour(Map.of(), cell, saved)
                : plan.behaviour(
                    Inputs.complete(beginning.inputs(), Map.of(), random, plan.protocol), cell));
  }

  void goLive(Budget limits) {
    messagesLeft += limits.messages() - budget.messages();
    budget = limits;
    live = true;
  }

  /** The moment at which its budget of time is spent, or {@link Long#MAX_VALUE}. */
  long timeIsUp() {
    return budget.time() instanceof Duration time
        ? identity.start() + time.toMillis()
        : Long.MAX_VALUE;
  }

  boolean advance() {
    if (clock().now() >= timeIsUp()) {
      stop(Budget.spent(Durations.show(timeIsUp() - identity.start()), "time"));
    }
    return turn() == Then.AGAIN;
  }

  @Override
  Budget budget() {
    return budget;
  }

  @Override
  public String id() {
    return identity.id();
  }

  @Override
  String questionId(long number) {
    return identity.unique() + "-" + number;
  }

  @Override
  long seedForPlayers() {
    return extras().random != null ? super.seedForPlayers() : identity.chance() + questionsAsked;
  }

  @Override
  Society.Listener listener(Plan plan) {
    return new Society.Listener() {
      @Override
      public void printed(String agent, String text) {
        observer.printed(agent, text);
      }

      @Override
      public void warned(Diagnostic warning) {
        observer.printed("", warning.toString());
      }
    };
  }

  @Override
  void show(Episode episode, int from, int to, Message message) {
    Plan plan = episode.plan;
    observer.sent(
        episode.depth() == 0 ? "" : plan.protocol.name(),
        message,
        part(episode, from),
        part(episode, to));
  }

  @Override
  void put(Asking question, Mind mind) {
    open.put(question.number, question);
    observer.asked(question.number, question);
  }

  @Override
  void attemptEnded(Asking question, boolean closed) {
    if (closed && open.remove(question.number, question)) {
      parked.remove(question.number);
    }
    observer.changed(question.number);
  }

  @Override
  void answered(Attempt attempt, @Nullable Term value, String reason) {
    if (attempt.question.isForMind()) {
      observer.answered(attempt.question.number, value, reason);
    } else {
      super.answered(attempt, value, reason);
    }
  }

  @Override
  void broke(Attempt attempt, String reason) {
    if (attempt.question.isForMind()) {
      observer.broke(attempt.question.number, reason, () -> attempt.question.isPresent(attempt));
    } else {
      super.broke(attempt, reason);
    }
  }

  @Override
  boolean parks(Asking question, Diagnostic reason) {
    if (question.isForMind()) {
      parked.put(question.number, reason);
    }
    return question.isForMind();
  }

  @Override
  void notice(String line) {
    if (live) {
      super.notice(line);
    }
  }

  @Override
  void enlist() {}

  @Override
  void leave() {}

  static String part(Episode episode, int seat) {
    RoleName role = episode.plan.cast.role(seat);
    return episode.depth() == 0 ? role.asText() : Course.part(episode.plan.protocol, role);
  }
}

package parley.runtime;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.host.RandomValues;
import parley.kernel.BadInputException;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Durations;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.Scale;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Vocabulary;
import parley.runtime.cell.Alarm;

/**
 * The life of one question: its attempts, its deadline, and the one answer that settles it. Minds
 * only read it; all else happens on the cell's own thread.
 */
final class Asking implements Question, Pending {
  final Episode episode;
  private final int ticket;
  private final int seat;
  private final Decision decision;
  private final List<Term> args;
  private final Span place;
  private final long number;

  private boolean closed;
  private boolean attempting;
  private boolean unrepeatable;
  private int breaks;
  private @Nullable Attempt latest;
  private @Nullable Alarm deadline;
  private @Nullable Alarm retry;
  private @Nullable ChildEpisode child;
  private @Nullable QuestionNumbers numbersBelow;

  private @Nullable String id;

  Asking(
      Episode episode,
      int ticket,
      int seat,
      Decision decision,
      List<Term> args,
      Span place,
      long number) {
    this.episode = episode;
    this.ticket = ticket;
    this.seat = seat;
    this.decision = decision;
    this.args = args;
    this.place = place;
    this.number = number;
  }

  private Plan.Answerer answerer() {
    return episode.plan.answerers[seat][decision.index()];
  }

  void begin() {
    if (answerer() instanceof Plan.ByScene) {
      ChildEpisode.checkDepth(episode);
    }
    // To start a scene again is to ask again all that it asked.
    for (Asking each = this; decision.once() && each != null; ) {
      each.unrepeatable = true;
      each = each.episode instanceof ChildEpisode scene ? scene.question() : null;
    }
    Attempt first = attempt();
    if (decision.hasDeadline() && !first.answered) {
      deadline = alarm(decision.within(), this::timeIsUp);
    }
  }

  QuestionNumbers numbersBelow() {
    if (episode instanceof ChildEpisode scene) {
      return scene.numbers;
    } else if (numbersBelow == null) {
      numbersBelow = new QuestionNumbers();
    }
    return numbersBelow;
  }

  private Alarm alarm(long millis, Runnable action) {
    Alarm alarm = Alarm.of(episode.after(millis), episode.cell, action);
    episode.cell.clock().set(alarm);
    return alarm;
  }

  private Attempt attempt() {
    var attempt = new Attempt(this);
    latest = attempt;
    attempting = true;
    try {
      switch (answerer()) {
        case Plan.ByMind(Mind mind) -> {
          episode.cell.thinking(1);
          mind.ask(this, attempt);
        }
        case Plan.ByScene(Plan plan) -> child = ChildEpisode.start(attempt, plan);
        case Plan.ByChance _ -> {
          var random = Objects.requireNonNull(episode.cell.extras().random);
          Term value = RandomValues.answer(decision, random, episode.plan.cast);
          attempt.answer(value != null ? value : Mind.fail("chosen at random"));
        }
      }
    } catch (LimitException | KindException e) {
      attempt.broke(e.getMessage());
    } catch (BadInputException e) {
      attempt.broke(e.diagnostics().getFirst().headline());
    } catch (Throwable e) {
      attempt.broke("it threw " + Thrown.describe(e));
    }
    return attempt;
  }

  private void timeIsUp() {
    settle(null, "no answer came within " + Durations.show(decision.within()));
  }

  /**
   * Gives the behaviour a value, or else <i>fail</i>, unless the question is settled or withdrawn.
   */
  void settle(@Nullable Term value, String reason) {
    if (closed) {
      return;
    }
    episode.release(ticket).withdraw();
    if (value == null) {
      episode.behaviour.declined(ticket, reason);
    } else {
      episode.behaviour.answered(ticket, value);
    }
    episode.stirred();
    if (value != null && value.weight() > 64) {
      episode.cell.spend(value.weight() / 32);
    }
  }

  /** A child scene has used up the attempts of one of its own minds. */
  void giveUp() {
    unrepeatable |= !decision.hasDeadline();
  }

  void broken(Attempt attempt, String reason) {
    if (closed || !attempting || attempt != latest) {
      return;
    }
    endAttempt();
    breaks++;
    List<String> lines = reason.isBlank() ? List.of("it gave no reason") : reason.lines().toList();
    String who = "the mind of !" + agent() + " (%" + role() + ") broke on " + decision.name();
    if (!unrepeatable && RetryPolicy.allows(decision, breaks)) {
      episode.cell.engine().notices.accept(who + ", and will be asked again: " + lines.getFirst());
      retry = alarm(RetryPolicy.pause(decision, breaks), this::again);
    } else if (decision.hasDeadline()) {
      episode.cell.engine().notices.accept(who + ", which is not asked twice: " + lines.getFirst());
    } else {
      String times =
          decision.once()
              ? ", which is declared `once`"
              : breaks > 1 ? " " + breaks + " times" : "";
      episode.abandon(
          new Diagnostic(Diagnostic.ERROR, place, who + times + ": " + lines.getFirst())
              .with(lines.subList(1, lines.size())));
    }
  }

  private void again() {
    letMindGo();
    attempt();
  }

  private void endAttempt() {
    if (attempting && answerer() instanceof Plan.ByMind) {
      episode.cell.thinking(-1);
    }
    attempting = false;
  }

  private void letMindGo() {
    if (latest != null) {
      latest.close();
    }
    if (child != null) {
      child.close();
      child = null;
    }
  }

  @Override
  public void withdraw() {
    closed = true;
    endAttempt();
    letMindGo();
    if (deadline != null) {
      episode.cell.clock().cancel(deadline);
    }
    if (retry != null) {
      episode.cell.clock().cancel(retry);
    }
  }

  void weigh(Scale scale) {
    args.forEach(scale::add);
    if (numbersBelow != null) {
      numbersBelow.weigh(scale);
    }
    if (child != null) {
      child.weigh(scale);
    }
  }

  @Override
  public int ticket() {
    return ticket;
  }

  @Override
  public String id() {
    String known = id;
    if (known == null) {
      known = episode.cell.id() + "-" + number;
      id = known;
    }
    return known;
  }

  @Override
  public String conversation() {
    return episode.id();
  }

  @Override
  public String agent() {
    return episode.plan.cast.agent(seat).asText();
  }

  @Override
  public String role() {
    return episode.plan.cast.role(seat).asText();
  }

  @Override
  public String instructions() {
    return episode.plan.protocol.instructions(episode.plan.cast.role(seat));
  }

  @Override
  public Decision declaration() {
    return decision;
  }

  @Override
  public Vocabulary vocabulary() {
    return episode.plan.protocol.vocabulary();
  }

  @Override
  public List<Term> args() {
    return args;
  }

  @Override
  public String toString() {
    return decision.name() + "(" + Notation.commas(args) + ")";
  }
}

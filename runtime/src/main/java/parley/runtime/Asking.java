package parley.runtime;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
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
import parley.kernel.Thrown;
import parley.kernel.Type;
import parley.kernel.Vocabulary;
import parley.kernel.binary.Packer;
import parley.kernel.binary.Unpacker;
import parley.runtime.cell.Alarm;

/**
 * The life of one question: its attempts, its deadline, and the one answer that settles it. Minds
 * only read it; all else happens on the cell's own thread.
 */
final class Asking implements Question, Pending {
  final Episode episode;
  private final int ticket;
  final int seat;
  private Decision decision;
  private List<Term> args;
  private final Span place;
  final long number;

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

  boolean isForMind() {
    return answerer() instanceof Plan.ByMind;
  }

  boolean isAttempting() {
    return attempting;
  }

  /** Whether an attempt is the one that is under way. */
  boolean isPresent(Attempt attempt) {
    return attempting && attempt == latest;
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
      setAlarm(true, episode.after(decision.within()));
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

  /** Sets its deadline, or else the moment at which it is asked again. */
  void setAlarm(boolean isDeadline, long at) {
    Alarm alarm = Alarm.of(at, episode.cell, isDeadline ? this::timeIsUp : this::again);
    episode.cell.clock().set(alarm);
    if (isDeadline) {
      deadline = alarm;
    } else {
      retry = alarm;
    }
  }

  Stream<Alarm> alarms() {
    return Stream.concat(Stream.ofNullable(deadline), Stream.ofNullable(retry));
  }

  boolean isDeadline(Alarm alarm) {
    return alarm.equals(deadline);
  }

  private Attempt attempt() {
    var attempt = new Attempt(this);
    latest = attempt;
    attempting = true;
    if (answerer() instanceof Plan.ByMind(Mind mind)) {
      episode.cell.thinking(1);
      episode.cell.put(this, mind);
    } else {
      putTo((_, _) -> answerInside(attempt));
    }
    return attempt;
  }

  private void answerInside(Attempt attempt) {
    if (answerer() instanceof Plan.ByScene(Plan plan)) {
      child = ChildEpisode.start(attempt, plan);
    } else {
      var random = Objects.requireNonNull(episode.cell.extras().random);
      Term value = RandomValues.answer(decision, random, episode.plan.cast);
      attempt.answer(value != null ? value : Mind.fail("chosen at random"));
    }
  }

  /** Lets a mind make the present attempt. */
  void putTo(Mind mind) {
    Attempt attempt = Objects.requireNonNull(latest);
    try {
      mind.ask(this, attempt);
    } catch (LimitException | KindException e) {
      attempt.broke(e.getMessage());
    } catch (BadInputException e) {
      attempt.broke(e.diagnostics().getFirst().headline());
    } catch (Throwable e) {
      attempt.broke("it threw " + Thrown.describe(e));
    }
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

  /** The present attempt has broken. */
  void broken(String reason) {
    endAttempt();
    breaks++;
    List<String> lines = reason.isBlank() ? List.of("it gave no reason") : reason.lines().toList();
    String who = "the mind of !" + agent() + " (%" + role() + ") broke on " + decision.name();
    if (!unrepeatable && RetryPolicy.allows(decision, breaks)) {
      episode.cell.notice(who + ", and will be asked again: " + lines.getFirst());
      setAlarm(false, episode.after(RetryPolicy.pause(decision, breaks)));
    } else if (decision.hasDeadline()) {
      episode.cell.notice(who + ", which is not asked twice: " + lines.getFirst());
    } else {
      String times =
          decision.once()
              ? ", which is declared `once`"
              : breaks > 1 ? " " + breaks + " times" : "";
      Diagnostic why =
          new Diagnostic(Diagnostic.ERROR, place, who + times + ": " + lines.getFirst())
              .with(lines.subList(1, lines.size()));
      if (isUnderDeadline() || !episode.cell.parks(this, why)) {
        episode.abandon(why);
      }
    }
  }

  /** Whether the scene that asks is itself the answer to a question with a deadline. */
  private boolean isUnderDeadline() {
    return episode instanceof ChildEpisode scene
        && (scene.question().decision.hasDeadline() || scene.question().isUnderDeadline());
  }

  /** Parks it, as its mind may have acted on it, and no answer is on record. */
  void doubt() {
    endAttempt();
    episode.cell.parks(
        this,
        new Diagnostic(
            Diagnostic.ERROR,
            place,
            "the mind of !"
                + agent()
                + " may have been asked "
                + Notation.clip(toString(), 200)
                + ", which is declared `once`, and no answer is on record"));
  }

  void askAfresh() {
    breaks = 0;
    again();
  }

  void write(Packer out) {
    out.number(ticket).number(seat).number(decision.index());
    CourseSnapshot.terms(decision.type() instanceof Type.Listed ? List.of() : args, out);
    out.number(place.start())
        .number(place.end())
        .number(number)
        .number(breaks)
        .number(attempting ? 1 : 0);
  }

  static Asking read(Episode episode, Unpacker in) {
    List<Decision> decisions = episode.plan.protocol.decisions();
    var asking =
        new Asking(
            episode,
            (int) in.number(),
            (int) in.number(),
            decisions.get((int) in.number()),
            List.copyOf(CourseSnapshot.terms(in)),
            decisions.getFirst().place().source().span((int) in.number(), (int) in.number()),
            in.number());
    episode.behaviour.restate(
        asking.ticket,
        (narrowed, made) -> {
          asking.decision = narrowed;
          asking.args = made;
        });
    asking.breaks = (int) in.number();
    asking.attempting = in.number() != 0;
    asking.unrepeatable = asking.decision.once();
    asking.latest = new Attempt(asking);
    return asking;
  }

  private void again() {
    retry = null;
    letMindGo();
    attempt();
  }

  private void endAttempt() {
    if (attempting && answerer() instanceof Plan.ByMind) {
      episode.cell.thinking(-1);
    }
    attempting = false;
    episode.cell.attemptEnded(this, closed);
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
      known = episode.cell.questionId(number);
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

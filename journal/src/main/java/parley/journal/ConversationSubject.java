package parley.journal;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.runtime.Course;
import parley.runtime.Edition;
import parley.runtime.Outcome;
import parley.runtime.Question;
import parley.runtime.Stewardship;
import parley.runtime.process.Secrets;

/** A conversation of any protocol, as a journal runs it. */
final class ConversationSubject extends Subject implements Course.Observer {
  /** Takes what minds reply, from any thread. */
  interface Replies {
    void reply(Event event, BooleanSupplier counts);
  }

  final Edition edition;
  final Course course;

  /** The questions whose standing has changed since this was last emptied. */
  final SequencedSet<Long> touched = new LinkedHashSet<>();

  /** Those that are known not to have reached their minds. */
  final Set<Long> withheld = new HashSet<>();

  volatile Replies replies = (_, _) -> {};

  private final boolean simulated;
  private long lastTime;

  /** Makes one at its start, or from a snapshot. */
  ConversationSubject(Edition edition, Row row, Entry first, byte @Nullable [] snapshot) {
    var start = (Event.Start) first.event();
    var identity =
        new Course.Identity(row.id(), row.prefix() + row.key(), first.moment(), start.chance());
    this.edition = edition;
    this.simulated = start.seed() != null;
    this.lastTime = first.time();
    this.course =
        snapshot == null
            ? new Course(
                edition, identity, new Stewardship.Beginning(start.inputs(), start.seed()), this)
            : new Course(edition, identity, snapshot, this);
  }

  @Override
  void apply(long moment, Event event) {
    course.passTo(moment);
    switch (event) {
      case Event.Answer it -> course.answer(it.question(), it.value(), it.reason());
      case Event.Broke it -> course.broke(it.question(), it.reason());
      case Event.Doubt it -> course.doubt(it.question());
      case Event.Retry it -> course.retry(it.question());
      case Event.Withheld it -> withheld.add(it.question());
      case Event.Resume _ -> withheld.clear();
      case Event.Cancel _ -> course.cancel();
      case Event.Start _, Event.Tick _, Event.Park _, Event.Mail _ -> {}
    }
  }

  /** Simulated time passes as it really does only while a timer is set and a mind is thinking. */
  @Override
  long momentAt(long time) {
    if (!simulated) {
      return super.momentAt(time);
    }
    return busy || due() == Row.NEVER
        ? now()
        : Math.max(now(), Math.min(due(), now() + time - lastTime));
  }

  @Override
  long dueTime() {
    return !simulated || due() == Row.NEVER ? due() : lastTime + due() - now();
  }

  @Override
  void happened(long time) {
    lastTime = time;
  }

  @Override
  long now() {
    return course.now();
  }

  @Override
  long due() {
    return course.due();
  }

  @Override
  boolean advance() {
    return course.advance();
  }

  @Override
  byte @Nullable [] snapshot() {
    return withheld.isEmpty() ? course.snapshot() : null;
  }

  @Override
  long messages() {
    return course.messages();
  }

  @Override
  @Nullable Outcome ended() {
    return course.ended();
  }

  @Override
  Map<String, Term> results() {
    return course.results();
  }

  @Override
  public void sent(String scene, Message message, String senderRole, String receiverRole) {
    note(new Effect.Sent(scene, message, senderRole, receiverRole));
  }

  @Override
  public void printed(String agent, String text) {
    note(new Effect.Printed(agent, text));
  }

  @Override
  public void asked(long number, Question question) {
    touched.add(number);
    List<Term> args =
        question.declaration().type() instanceof Type.Listed ? List.of() : question.args();
    note(
        new Effect.Asked(
            number, question.agent(), Course.part(question), question.decision(), args));
  }

  @Override
  public void changed(long number) {
    touched.add(number);
  }

  @Override
  public void answered(long number, @Nullable Term value, String reason) {
    replies.reply(
        new Event.Answer(number, value, recorded(reason), ""),
        () -> course.question(number) != null);
  }

  @Override
  public void broke(long number, String reason, BooleanSupplier counts) {
    replies.reply(new Event.Broke(number, recorded(reason)), counts);
  }

  /** A mind's reason, as it goes on record. */
  static String recorded(String reason) {
    return Notation.clip(Secrets.hide(reason), 10_000);
  }
}

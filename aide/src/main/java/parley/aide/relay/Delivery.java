package parley.aide.relay;

import parley.aide.types.MessageType;

/**
 * A letter that has come, and that its sender still answers for. Any thread may settle it, once:
 * with {@link #done}, {@link #answer} or {@link #reject}.
 */
public final class Delivery {
  final Session session;
  final long number;
  final long weight;
  private final long question;
  private final Letter letter;
  private volatile boolean done;

  Delivery(Session session, long number, long question, Letter letter) {
    this.session = session;
    this.number = number;
    this.question = question;
    this.letter = letter;
    this.weight = letter.weight();
  }

  /** The letter. Its sender is the name that its connection has proved. */
  public Letter letter() {
    return letter;
  }

  /** What its sender knows this question by, or 0 if it is none. */
  public long question() {
    return question;
  }

  /** Whether its sender waits for an answer. */
  public boolean isQuestion() {
    return question != 0;
  }

  /** A reasoner has it, or it needs none. */
  public void done() {
    if (!done) {
      done = true;
      session.settled();
    }
  }

  boolean isDone() {
    return done;
  }

  /**
   * Answers it with the type, content and form of a letter. Nothing is sent unless it was asked.
   */
  public void answer(Letter answer) {
    if (!isQuestion()) {
      done();
    } else if (Outbox.fits(answer)) {
      session.relay.outbox.post(
          new Parcel(back(answer.as(answer.type().as(MessageType.ANSWER))), question, this));
    } else {
      reject("its answer is " + Outbox.TOO_LARGE);
    }
  }

  /** Tells its sender that no reasoner will act on it. */
  public void reject(String why) {
    fail(Trouble.REJECTED, why);
  }

  /** Tells its sender of some trouble with it. */
  public void fail(Trouble trouble, String why) {
    String self = session.relay.name();
    if (isQuestion()) {
      answer(trouble.answer(self, why));
    } else if (letter.type().isA(MessageType.FAILURE)) {
      // A complaint about a complaint could go back and forth for ever.
      done();
    } else {
      session.relay.outbox.post(new Parcel(back(trouble.notice(self, why, letter)), 0, this));
    }
  }

  private Letter back(Letter said) {
    return new Letter(
        letter.peer(),
        letter.part(),
        said.type(),
        said.content(),
        said.form(),
        letter.conversation(),
        said.id());
  }
}

package parley.aide.relay;

import org.jspecify.annotations.Nullable;
import parley.kernel.Text;
import parley.kernel.binary.Packer;

/** A letter that this agent has sent, and still answers for. */
final class Parcel {
  /** A letter that is heavier than this is cut short once its receiver has it. */
  private static final int KEPT = 1024;

  final long weight;

  /** The question that it asks or answers, or 0. */
  final long question;

  /** The question that it answers. */
  final @Nullable Delivery answers;

  Letter letter;

  /** When it joined its link's queue, by {@link System#nanoTime}. */
  long queuedAt;

  /** Its number in its session, once it is received. */
  long number;

  Parcel(Letter letter, long question, @Nullable Delivery answers) {
    this.letter = letter;
    this.weight = letter.weight();
    this.question = question;
    this.answers = answers;
  }

  /**
   * Whether it is an answer or a rejection, which this aide owes whatever becomes of its reasoner.
   */
  boolean isReply() {
    return answers != null;
  }

  boolean isAnswer() {
    return isReply() && question != 0;
  }

  boolean isQuestion() {
    return !isReply() && question != 0;
  }

  void pack(Packer out) {
    letter.pack(out.number(answers == null ? question : -question));
  }

  void received(long as) {
    number = as;
    if (answers != null) {
      answers.done();
    } else if (weight > KEPT) {
      letter = letter.saying(new Text(letter.brief()), Letter.Form.VERBATIM);
    }
  }
}

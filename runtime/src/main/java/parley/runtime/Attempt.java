package parley.runtime;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.Thrown;
import parley.runtime.cell.Mail;

/**
 * One asking of a question, as its mind sees it. Any thread may reply: the answer is checked on
 * that thread, and then posted to the conversation's cell.
 */
final class Attempt implements Reply {
  final Asking question;

  /** A good answer is in the mail. Only a hint, so it needs no fence. */
  boolean answered;

  private @Nullable Runnable onClose;

  Attempt(Asking question) {
    this.question = question;
  }

  @Override
  public boolean answer(@Nullable Object value) {
    Decision decision = question.declaration();
    if (value instanceof Mind.Fail(String reason)) {
      if (!decision.mayFail()) {
        broke(
            "it answered fail, and the decision is not declared `or fail`\n"
                + Notation.printable(Notation.clip(reason, 300)));
        return false;
      }
      question.episode.cell.answered(this, null, reason);
    } else {
      try {
        question.episode.cell.answered(
            this, decision.type().admit(Term.of(value), question.vocabulary()), "");
      } catch (RuntimeException e) {
        boolean checked = e instanceof IllegalArgumentException || e instanceof LimitException;
        broke("its answer is out of range: " + (checked ? e.getMessage() : Thrown.describe(e)));
        return false;
      }
    }
    answered = true;
    return true;
  }

  /** A value, or else <i>fail</i>. */
  static final class Answer extends Mail {
    private final Asking question;
    private final @Nullable Term value;
    private final String reason;

    Answer(Asking question, @Nullable Term value, String reason) {
      this.question = question;
      this.value = value;
      this.reason = reason;
    }

    @Override
    public void open() {
      question.settle(value, reason);
    }
  }

  @Override
  public void broke(@Nullable String reason) {
    question.episode.cell.broke(this, Objects.requireNonNullElse(reason, ""));
  }

  @Override
  public void onClose(Runnable action) {
    Runnable earlier = onClose;
    onClose =
        earlier == null
            ? action
            : () -> {
              earlier.run();
              action.run();
            };
  }

  /** Tells the mind that this attempt is over. */
  void close() {
    if (onClose != null) {
      question.episode.cell.engine().guarded("an action given to onClose", onClose);
      onClose = null;
    }
  }
}

package parley.journal;

import java.util.Locale;
import parley.kernel.Status;

/** How a conversation or a resident stands. {@code toString()} gives the word that users see. */
public enum Phase {
  /** It is moving, or a mind in its process is thinking. */
  RUNNING,
  /** It waits for a person, a worker, a timer or a message, and needs no memory. */
  WAITING,
  /** It cannot go on until someone retries it, or settles its question. */
  PARKED,
  DONE,
  STUCK,
  FAILED,
  CANCELLED;

  /** Whether it will never change again. */
  public boolean isFinal() {
    return this != RUNNING && this != WAITING && this != PARKED;
  }

  static Phase of(Status status) {
    return status == Status.ERROR ? PARKED : valueOf(status.name());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

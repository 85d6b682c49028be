package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** A message in a mailbox. */
final class Letter {
  final Channel channel;
  final Seat from;
  final Term body;

  /** The next in the mailbox. A letter that was taken points at itself. */
  @Nullable Letter next;

  Letter(Channel channel, Seat from, Term body) {
    this.channel = channel;
    this.from = from;
    this.body = body;
  }

  void markTaken() {
    next = this;
  }

  boolean isTaken() {
    return next == this;
  }

  @Override
  public String toString() {
    return channel.show(body) + " from " + from.name();
  }
}

package parley.scenes.machine;

import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** A message in a mailbox. */
final class Letter {
  final Channel channel;
  final Seat from;
  final Term body;

  /** The next in the mailbox, which is a ring; itself if it is alone; null once it is taken. */
  @Nullable Letter next = this;

  Letter(Channel channel, Seat from, Term body) {
    this.channel = channel;
    this.from = from;
    this.body = body;
  }

  void markTaken() {
    next = null;
  }

  boolean isTaken() {
    return next == null;
  }

  @Override
  public String toString() {
    return channel.show(body) + " from " + from.name();
  }
}

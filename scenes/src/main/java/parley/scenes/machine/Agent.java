package parley.scenes.machine;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** An agent's own strand, and its mailbox. They are one object to keep a parked scene small. */
final class Agent extends Strand {
  /** How many letters a receive passes over before the mailbox becomes a {@link Backlog}. */
  private static final int SCAN = 16;

  static final Term[] NO_VARIABLES = {};

  final Seat seat;
  private @Nullable Letter first;
  private @Nullable Letter last;
  private @Nullable Backlog backlog;

  /** Present while it is in a {@code par}. */
  @Nullable Waiters waiters;

  Agent(Seat seat) {
    int slots = seat.start().frameSize;
    super(seat.start().entry, slots == 0 ? NO_VARIABLES : new Term[slots]);
    this.seat = seat;
  }

  @Override
  Agent agent() {
    return this;
  }

  @Override
  int ticket() {
    return seat.index();
  }

  void deliver(Letter letter, Strand sender, Turn turn) {
    if (last != null) {
      last.next = letter;
      last = letter;
    } else if (backlog == null) {
      first = letter;
      last = letter;
    } else {
      backlog.add(letter);
    }
    mailboxChanged();
    if (waiters != null) {
      waiters.changed(sender, this, turn);
      waiters.offer(letter, turn);
    } else if (isParked()) {
      turn.retry(this);
    }
  }

  /** Removes the earliest letter that a receive accepts under a strand's bindings. */
  @Nullable Letter take(Receive receive, Strand taker, Turn turn) {
    Letter letter = first;
    if (letter != null && receive.accepts(letter, taker.vars)) {
      unlink(null, letter);
    } else if (letter == last && backlog == null) {
      return null;
    } else {
      letter = search(receive, taker.vars);
      if (letter == null) {
        return null;
      }
    }
    mailboxChanged();
    if (waiters != null) {
      waiters.changed(taker, this, turn);
    }
    return letter;
  }

  private @Nullable Letter search(Receive receive, @Nullable Term[] vars) {
    if (backlog == null) {
      Letter before = Objects.requireNonNull(first);
      for (int passed = 1; passed < SCAN; passed++) {
        Letter letter = before.next;
        if (letter == null) {
          return null;
        } else if (receive.accepts(letter, vars)) {
          unlink(before, letter);
          return letter;
        }
        before = letter;
      }
      backlog = spill();
    }
    Letter letter = backlog.take(receive, vars);
    if (backlog.isEmpty()) {
      backlog = null;
    }
    return letter;
  }

  private void unlink(@Nullable Letter before, Letter letter) {
    if (before == null) {
      first = letter.next;
    } else {
      before.next = letter.next;
    }
    if (letter == last) {
      last = before;
    }
    letter.markTaken();
  }

  private Backlog spill() {
    var spilled = new Backlog();
    while (first != null) {
      Letter letter = first;
      first = letter.next;
      letter.next = null;
      spilled.add(letter);
    }
    last = null;
    return spilled;
  }

  boolean hasMail() {
    return first != null || backlog != null;
  }

  /** The letters in the mailbox, earliest first. */
  Stream<Letter> unread() {
    return backlog != null
        ? backlog.unread()
        : Stream.iterate(first, Objects::nonNull, letter -> letter.next);
  }
}

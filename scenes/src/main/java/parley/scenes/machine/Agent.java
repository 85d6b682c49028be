package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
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

  /** The latest letter, which leads to the earliest. */
  private @Nullable Letter last;

  private @Nullable Backlog backlog;

  /** Present while it is in a {@code par}. */
  @Nullable Waiters waiters;

  Agent(Seat seat) {
    int slots = seat.start().frameSize;
    super(null, seat.start().entry, slots == 0 ? NO_VARIABLES : new Term[slots]);
    this.seat = seat;
  }

  @Override
  int ticket() {
    return seat.index();
  }

  void append(Letter letter) {
    if (last != null) {
      letter.next = last.next;
      last.next = letter;
      last = letter;
    } else if (backlog == null) {
      last = letter;
    } else {
      backlog.add(letter);
    }
  }

  void deliver(Letter letter, Strand sender, Turn turn) {
    append(letter);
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
    Letter letter = last;
    if (letter != null && letter.next == letter) {
      if (!receive.accepts(letter, taker.vars)) {
        return null;
      }
      last = null;
    } else if ((letter == null && backlog == null)
        || (letter = search(receive, taker.vars)) == null) {
      return null;
    }
    letter.markTaken();
    mailboxChanged();
    if (waiters != null) {
      waiters.changed(taker, this, turn);
    }
    return letter;
  }

  /** Looks among two letters or more. */
  private @Nullable Letter search(Receive receive, @Nullable Term[] vars) {
    if (backlog == null) {
      Letter before = Objects.requireNonNull(last);
      for (int passed = 0; passed < SCAN; passed++) {
        Letter letter = Objects.requireNonNull(before.next);
        if (receive.accepts(letter, vars)) {
          before.next = letter.next;
          last = letter == last ? before : last;
          return letter;
        } else if (letter == last) {
          return null;
        }
        before = letter;
      }
      var spilled = new Backlog();
      unread().forEach(spilled::add);
      backlog = spilled;
      last = null;
    }
    Letter letter = backlog.take(receive, vars);
    if (backlog.isEmpty()) {
      backlog = null;
    }
    return letter;
  }

  /** Puts a letter first, as if it had overtaken the others. There must be no {@link Backlog}. */
  void putFirst(Letter letter) {
    Letter end = Objects.requireNonNull(last);
    Letter before = end;
    while (before.next != letter) {
      before = Objects.requireNonNull(before.next);
    }
    if (letter == end) {
      last = before;
    } else if (before != end) {
      before.next = letter.next;
      letter.next = end.next;
      end.next = letter;
    }
  }

  /** Its own strand, and then its branches, level by level. Those that have ended are kept. */
  List<Strand> strands() {
    var strands = new ArrayList<Strand>(List.of(this));
    for (int i = 0; i < strands.size(); i++) {
      if (strands.get(i).at instanceof Join join && strands.get(i).state != FINISHED) {
        strands.addAll(join.branches);
      }
    }
    return strands;
  }

  void emptyMailbox() {
    last = null;
    backlog = null;
  }

  boolean hasMail() {
    return last != null || backlog != null;
  }

  /** The letters in the mailbox, earliest first. */
  Stream<Letter> unread() {
    if (last == null) {
      return backlog == null ? Stream.empty() : backlog.unread();
    }
    return Stream.iterate(
        last.next, Objects::nonNull, letter -> letter == last ? null : letter.next);
  }
}

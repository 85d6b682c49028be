package parley.dialogue;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Term;

/** A partner of a {@link Live} dialogue. It may speak before it has a place in the order. */
final class Line extends Seat<Term, Term, Term> {
  /** A message on its way out; or with none, the news that the partner has been removed. */
  record Post(Line to, @Nullable Term message, @Nullable Object token) {}

  final int seat;
  Inbox inbox;

  /** The promises that it has been asked to keep, by their keys. */
  final Map<Term, List<Promise>> needed = new LinkedHashMap<>();

  /** Those that it has been passed, and may ask for. */
  final Map<Term, Promise> passed = new LinkedHashMap<>();

  /** What its promises come to, once it has gone. */
  @Nullable Term gone;

  /** Its deadline in milliseconds, and the moment at which that passes; or else 0. */
  long patience;

  long due;
  @Nullable Runnable timer;

  /** A step waits for its next message. */
  boolean wanted;

  /** The driver has been told that something is awaited from it. */
  boolean asked;

  /** It has been removed; and it has been sent all, and is forgotten. */
  boolean leaving;

  boolean dropped;

  /** It has no room for outputs. */
  boolean held;

  /** Whether it is in the floor's lists, and whether it has had a turn for its end. */
  boolean speaking;

  boolean quiet;
  boolean heardOut;

  private final Queue<Post> posts;
  private final Promises promises;

  Line(String partner, int seat, Queue<Post> posts, Promises promises) {
    super(partner, LazyList.empty());
    this.seat = seat;
    this.posts = posts;
    this.promises = promises;
    this.inbox = new Inbox(this);
    this.inputs = inbox.start();
  }

  /**
   * Computes outputs, all but the promises, so that sending them cannot stop half-way.
   *
   * @throws NotYet if they need what has not arrived
   */
  static void compute(LazyList<Term> outputs) {
    int count = 0;
    for (LazyList<Term> cell = outputs; !cell.isEmpty(); cell = cell.tail()) {
      if (++count > Inbox.MESSAGES) {
        throw new LimitException(
            "it has more outputs than the limit of " + Limits.show(Inbox.MESSAGES));
      } else if (!(cell.head instanceof Promise)) {
        Inbox.term(cell.element());
      }
    }
  }

  /** Sends a message about a promise. */
  void queue(Term message) {
    if (!leaving) {
      posts.add(new Post(this, message, inbox.token));
    }
  }

  @Override
  void keep(LazyList<Term> unused) {
    inputs = inbox.keep(inputs, unused);
  }

  @Override
  void send(LazyList<Term> outputs) {
    for (LazyList<Term> cell = outputs; !cell.isEmpty(); cell = cell.tail()) {
      Term message =
          cell.head instanceof Promise it && !it.isKnown() ? promises.pass(it, this) : cell.head();
      posts.add(new Post(this, message, inbox.token));
    }
  }

  @Override
  void close() {
    leaving = true;
    posts.add(new Post(this, null, null));
  }
}

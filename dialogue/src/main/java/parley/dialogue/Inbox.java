package parley.dialogue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Term;

/**
 * What has come from one partner of a live dialogue and is still unused. Between two steps it is
 * nothing but messages and an open end, so it can be counted and stored.
 */
@SuppressWarnings("ReferenceEquality")
final class Inbox implements Link.Source<Term> {
  /** How many messages it holds. */
  static final int MESSAGES = 1_000_000;

  /** What they may weigh together. */
  static final long WEIGHT = 2L * Limits.VALUE_WEIGHT;

  /** A cell of an inbox, as opposed to one that a step has made. */
  static final class Slot extends LazyList<Term> {
    Slot(Inbox inbox) {
      super(inbox);
    }
  }

  int count;
  long weight;

  /** What came with the latest message that a step has used. */
  @Nullable Object token;

  private final Line line;

  /** Where the next message goes, or null once the stream has ended. */
  private @Nullable Slot end = new Slot(this);

  Inbox(Line line) {
    this.line = line;
  }

  LazyList<Term> start() {
    return Objects.requireNonNull(end);
  }

  boolean hasEnded() {
    return end == null;
  }

  boolean hasRoomFor(Term message) {
    return count < MESSAGES && weight + message.weight() <= WEIGHT;
  }

  /** Adds a term, an {@link Arrival} or a {@link Promise}. */
  void add(Object element) {
    Slot filled = Objects.requireNonNull(end);
    end = new Slot(this);
    filled.fill(element, end);
    tally(element, 1);
  }

  void close() {
    if (end != null) {
      end.fill(null, null);
      end = null;
    }
  }

  private void tally(Object element, int sign) {
    count += sign;
    weight += (long) sign * (element instanceof Promise it ? it.key : term(element)).weight();
  }

  static Term term(Object element) {
    return (Term) (element instanceof Lazy<?> lazy ? lazy.get() : element);
  }

  /**
   * Computes what a step has left, so that keeping it cannot stop half-way.
   *
   * @throws NotYet if that needs what has not arrived
   */
  static void compute(LazyList<Term> unused) {
    if (!(unused instanceof Slot)) {
      split(unused, new ArrayList<>());
    }
  }

  /** Collects the elements that a step has put before a tail of its inputs, and gives that tail. */
  private static LazyList<Term> split(LazyList<Term> unused, List<Object> before) {
    LazyList<Term> cell = unused.target();
    while (!(cell instanceof Slot) && !cell.isKnownEmpty()) {
      if (cell.pending != null) {
        try {
          cell = cell.unfoldAlone();
        } catch (NotYet later) {
          if (later.promise != null) {
            throw later;
          }
          throw unstorable();
        }
      } else if (before.size() == MESSAGES) {
        throw new LimitException(
            "it leaves more inputs unused than the limit of " + Limits.show(MESSAGES));
      } else {
        Object element = cell.element();
        before.add(
            element instanceof Promise || element instanceof Arrival ? element : cell.head());
        cell = cell.tail().target();
      }
    }
    return cell;
  }

  private static KindException unstorable() {
    return new KindException(
        "its unused inputs must be some messages and then a tail of that partner's inputs, as"
            + " tail, drop, without and cons give");
  }

  /** Lets go of what a step has used, and gives the new start. */
  LazyList<Term> keep(LazyList<Term> start, LazyList<Term> unused) {
    var before = new ArrayList<Object>(0);
    LazyList<Term> rest = unused instanceof Slot ? unused : split(unused, before);
    LazyList<Term> cell = start;
    var passed = new ArrayList<Object>(0);
    while (cell != rest && cell.head != null) {
      LazyList<Term> used = cell;
      cell = used.tail();
      tally(used.element(), -1);
      if (before.isEmpty()) {
        noteUse(used.element());
      } else {
        passed.add(used.element());
      }
      if (end != null) {
        // No output holds a cell of a list that is still open. Left linked, a dead cell in the old
        // generation would keep all that follow it from being collected young.
        used.tail = null;
      }
    }
    if (cell != rest && rest instanceof Slot) {
      throw unstorable();
    } else if (cell != rest) {
      close();
    }
    if (!passed.isEmpty()) {
      withoutKept(passed, before).forEach(this::noteUse);
    }
    for (int i = before.size() - 1; i >= 0; i--) {
      var slot = new Slot(this);
      slot.fill(before.get(i), cell);
      tally(before.get(i), 1);
      cell = slot;
    }
    return cell;
  }

  private void noteUse(Object element) {
    token = element instanceof Arrival arrival ? arrival.token : token;
  }

  /**
   * The elements that a step has really used, of those that it has gone past. One that it has put
   * back, even by its value alone, takes its place among the kept again, and so keeps its way back.
   */
  private static List<Object> withoutKept(List<Object> passed, List<Object> kept) {
    var places = new IdentityHashMap<Object, ArrayDeque<Integer>>();
    for (int i = 0; i < kept.size(); i++) {
      places.computeIfAbsent(kept.get(i), _ -> new ArrayDeque<>(1)).push(i);
    }
    var used = new ArrayList<Object>();
    for (Object element : passed.reversed()) {
      Object key =
          places.containsKey(element) || !(element instanceof Arrival it) ? element : it.get();
      if (places.get(key) instanceof ArrayDeque<Integer> alike && !alike.isEmpty()) {
        kept.set(alike.pop(), element);
      } else {
        used.add(element);
      }
    }
    return used.reversed();
  }

  @Override
  public LazyList<Term> unfold() {
    throw new NotYet(line, null);
  }
}

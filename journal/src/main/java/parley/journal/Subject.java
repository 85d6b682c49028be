package parley.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Term;
import parley.runtime.Outcome;

/**
 * What a cell of a journal runs: a deterministic machine of any model. It only notes its effects,
 * and is for one thread at a time.
 */
abstract class Subject {
  /** What the effects of one event may weigh, beyond which the cell takes no further turn. */
  private static final long ENOUGH = 1 << 20;

  /** What they may weigh at all. */
  private static final long WEIGHT = 256 << 20;

  /** The turns after which a cell that is still busy commits, and lets other events in. */
  private static final int TURNS = 16;

  private List<Effect> effects = new ArrayList<>();
  private long weight;
  private boolean hasEnded;

  /** It could take another turn. */
  boolean busy;

  /** Its own clock. */
  abstract long now();

  /** The moment of its next timer, or {@link Row#NEVER}. */
  abstract long due();

  /** Lets its time pass, and then takes an event. */
  abstract void apply(long moment, Event event);

  /** Takes one turn, and says whether it could take another. */
  abstract boolean advance();

  abstract byte @Nullable [] snapshot();

  abstract long messages();

  abstract @Nullable Outcome ended();

  Map<String, Term> results() {
    return Map.of();
  }

  /** What its own clock shows at a real time. */
  long momentAt(long time) {
    return Math.max(now(), time);
  }

  /** The real time at which a timer is due. */
  long dueTime() {
    return due();
  }

  /** It has had an event at this real time. */
  void happened(long time) {}

  final void note(Effect effect) {
    List<Term> args =
        effect instanceof Effect.Sent it
            ? it.message().args()
            : effect instanceof Effect.Asked it ? it.args() : List.of();
    boolean repeats =
        effect instanceof Effect.Sent
            && !effects.isEmpty()
            && effects.getLast() instanceof Effect.Sent last
            && last.message().args().equals(args);
    weight += 32 + (effect instanceof Effect.Printed it ? it.text().length() : 0);
    for (int i = 0; !repeats && i < args.size(); i++) {
      weight += args.get(i).weight();
    }
    effects.add(effect);
  }

  /**
   * Takes an event, and goes on for a while.
   *
   * @throws LimitException if its effects are too large to record
   */
  final Entry perform(long number, long time, long moment, Event event) {
    begin(time, moment, event);
    int turns = 0;
    do {
      busy = advance();
    } while (++turns < TURNS && busy && weight < ENOUGH);
    if (weight > WEIGHT) {
      throw new LimitException(
          "one turn has sent more than the limit of " + (WEIGHT >> 20) + " MB");
    }
    return new Entry(number, time, moment, event, busy ? turns : Entry.TO_REST, finish());
  }

  /** Goes through an entry again, and gives the effects that it now has. */
  final List<Effect> repeat(Entry entry) {
    begin(entry.time(), entry.moment(), entry.event());
    busy = true;
    // One that has come to rest took no more than TURNS, unless steps were counted otherwise then.
    for (int left = entry.turns() == Entry.TO_REST ? 64 * TURNS : entry.turns();
        left > 0 && busy;
        left--) {
      busy = advance();
    }
    return finish();
  }

  private void begin(long time, long moment, Event event) {
    effects = new ArrayList<>();
    weight = 0;
    apply(moment, event);
    happened(time);
  }

  private List<Effect> finish() {
    if (!hasEnded && ended() instanceof Outcome outcome) {
      hasEnded = true;
      busy = false;
      effects.add(new Effect.Ended(outcome.status()));
    }
    return effects;
  }
}

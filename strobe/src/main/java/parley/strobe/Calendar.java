package parley.strobe;

import java.util.Comparator;
import java.util.TreeSet;

/** What an agent is to do at some time. */
final class Calendar {
  private record Entry(long at, long number, Runnable action) {}

  private final TreeSet<Entry> entries =
      new TreeSet<>(Comparator.comparingLong(Entry::at).thenComparingLong(Entry::number));
  private long count;

  /** Gives what withdraws it. */
  Runnable set(long at, Runnable action) {
    var entry = new Entry(at, count++, action);
    entries.add(entry);
    return () -> entries.remove(entry);
  }

  long next() {
    return entries.isEmpty() ? Long.MAX_VALUE : entries.first().at;
  }

  /** Does what is due, but not what that sets in its turn. */
  void ring(long now) {
    for (long last = count; next() <= now && entries.first().number < last; ) {
      entries.removeFirst().action.run();
    }
  }
}

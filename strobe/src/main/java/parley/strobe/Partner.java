package parley.strobe;

import java.util.ArrayDeque;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Someone whom the agent knows, or a name that its file has used. */
final class Partner {
  /** A message that has yet to be read. A higher priority goes first, and then a lower number. */
  record Waiting(Letter letter, @Nullable Object token, double priority, long number) {}

  record Past(Letter letter, boolean sent) {}

  static final Comparator<Partner> BY_NEXT_MESSAGE =
      Comparator.<Partner>comparingDouble(it -> -it.inbox.element().priority)
          .thenComparingLong(it -> it.inbox.element().number);

  /** About what one takes before it has sent anything. */
  static final int BYTES = 500;

  final String name;
  final ArrayDeque<Waiting> inbox = new ArrayDeque<>(1);
  final ArrayDeque<Past> history = new ArrayDeque<>(3);
  @Nullable Environment environment;
  boolean maySend;

  /** Whether a message of its is running, or it is queued for one to be. */
  boolean scheduled;

  long waitingBytes;
  long historyBytes;

  Partner(String name) {
    this.name = name;
  }

  /** Adds to its history, and gives the bytes by which that has grown. */
  long remember(Letter letter, boolean sent) {
    long before = historyBytes;
    history.add(new Past(letter, sent));
    historyBytes += letter.weight();
    while (history.size() > Rations.HISTORY || historyBytes > Rations.HISTORY_BYTES) {
      historyBytes -= history.remove().letter.weight();
    }
    return historyBytes - before;
  }
}

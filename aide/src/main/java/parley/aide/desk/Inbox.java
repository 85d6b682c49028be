package parley.aide.desk;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.aide.relay.Delivery;
import parley.aide.relay.Letter;
import parley.aide.relay.Trouble;
import parley.aide.trust.Names;
import parley.aide.types.MessageType;
import parley.kernel.Limits;
import parley.kernel.Notation;

/**
 * The messages that wait for a reasoner. The oldest of a type is found without a look at the rest.
 */
final class Inbox {
  /** A letter from another agent, or a notice from this aide, which has no delivery. */
  record Item(Letter letter, @Nullable Delivery delivery, long order) {}

  /** Notices that may wait. The relay bounds everything else. */
  static final int NOTICES = 100_000;

  private final Map<Long, ArrayDeque<Item>> byType = new HashMap<>();
  private long arrived;
  private int size;
  private int notices;

  /** Letters that have come back when there was no room for their notices. */
  private long unlisted;

  void add(Letter letter, @Nullable Delivery delivery) {
    if (delivery == null && notices == NOTICES) {
      unlisted++;
      return;
    }
    notices += delivery == null ? 1 : 0;
    size++;
    byType
        .computeIfAbsent(letter.type().code(), _ -> new ArrayDeque<>())
        .add(new Item(letter, delivery, arrived++));
  }

  /** Removes the oldest whose type passes a test. */
  @Nullable Item take(Predicate<MessageType> wanted) {
    ArrayDeque<Item> oldest = null;
    for (ArrayDeque<Item> each : byType.values()) {
      Item first = each.getFirst();
      if (wanted.test(first.letter.type())
          && (oldest == null || first.order < oldest.getFirst().order)) {
        oldest = each;
      }
    }
    if (oldest == null) {
      return null;
    }
    Item item = oldest.removeFirst();
    size--;
    if (oldest.isEmpty()) {
      byType.remove(item.letter.type().code());
    }
    if (item.delivery == null && --notices < NOTICES && unlisted > 0) {
      String more =
          Notation.count(unlisted, "more message")
              + " came back while "
              + Limits.show(NOTICES)
              + " notices waited";
      unlisted = 0;
      add(Trouble.UNDELIVERABLE.answer(Names.AIDE, more).as(item.letter.type()), null);
    }
    return item;
  }

  int size() {
    return size;
  }
}

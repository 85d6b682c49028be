package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/**
 * A mailbox that has grown too long to scan. Each way of looking into it gets an index when it is
 * first used. A taken letter stays in the other indexes until it is met there, or swept out.
 */
final class Backlog {
  private final List<Letter> letters = new ArrayList<>();
  private final Map<Selector, Map<List<Term>, ArrayDeque<Letter>>> indexes = new HashMap<>();
  private int taken;

  void add(Letter letter) {
    letters.add(letter);
    indexes.forEach((selector, index) -> file(letter, selector, index));
  }

  @Nullable Letter take(Receive receive, @Nullable Term[] vars) {
    Selector selector = Selector.of(receive, vars);
    ArrayDeque<Letter> queue =
        indexes.computeIfAbsent(selector, this::index).get(selector.key(vars));
    while (queue != null && !queue.isEmpty()) {
      Letter letter = queue.remove();
      if (!letter.isTaken()) {
        letter.markTaken();
        if (++taken > letters.size() * 3 / 4) {
          sweep();
        }
        return letter;
      }
    }
    return null;
  }

  boolean isEmpty() {
    return taken == letters.size();
  }

  Stream<Letter> unread() {
    return letters.stream().filter(letter -> !letter.isTaken());
  }

  private Map<List<Term>, ArrayDeque<Letter>> index(Selector selector) {
    var index = new HashMap<List<Term>, ArrayDeque<Letter>>();
    unread().forEach(letter -> file(letter, selector, index));
    return index;
  }

  private static void file(
      Letter letter, Selector selector, Map<List<Term>, ArrayDeque<Letter>> index) {
    List<Term> key = selector.keyOf(letter);
    if (key != null) {
      index.computeIfAbsent(key, _ -> new ArrayDeque<>(1)).add(letter);
    }
  }

  private void sweep() {
    letters.removeIf(Letter::isTaken);
    indexes.clear();
    taken = 0;
  }
}

package parley.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parley.kernel.Scale;
import parley.kernel.Term;

/**
 * The numbers in the ids of all that is asked below one question that a scene answers. A child that
 * is started again asks the same questions under the same ids, so that a mind does no work twice.
 */
final class QuestionNumbers {
  /** What makes two questions the same, apart from how many like them came before. */
  record Key(String conversation, int seat, int decision, List<Term> args) {}

  private final Map<Key, List<Long>> numbers = new HashMap<>();

  /** The number of the nth such question, counted from 0, which is {@code fresh} if it is new. */
  long of(Key key, int nth, long fresh) {
    List<Long> known = numbers.computeIfAbsent(key, _ -> new ArrayList<>(1));
    if (nth == known.size()) {
      known.add(fresh);
    }
    return known.get(nth);
  }

  void weigh(Scale scale) {
    numbers.keySet().forEach(key -> key.args().forEach(scale::add));
  }
}

package parley.commitments.rules;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import parley.kernel.Term;

/**
 * Sets of facts by key, each in the order of coming. Most hold one fact, and then take little room.
 */
final class Shelf<K> {
  private final Map<K, Set<Term>> sets = new HashMap<>();

  Set<Term> get(K key) {
    return sets.getOrDefault(key, Set.of());
  }

  Set<K> keys() {
    return sets.keySet();
  }

  void add(K key, Term fact) {
    Set<Term> set = sets.putIfAbsent(key, Set.of(fact));
    if (set instanceof LinkedHashSet<Term> several) {
      several.add(fact);
    } else if (set != null && !set.contains(fact)) {
      var several = new LinkedHashSet<>(set);
      several.add(fact);
      sets.put(key, several);
    }
  }

  void remove(K key, Term fact) {
    sets.computeIfPresent(
        key,
        (_, set) ->
            (set instanceof LinkedHashSet<Term> several
                    ? several.remove(fact) && several.isEmpty()
                    : set.contains(fact))
                ? null
                : set);
  }
}

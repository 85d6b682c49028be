package parley.scenes.machine;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An argument or parameter, which leads to the next. Most calls have one or two, and the JIT
 * compiler spends more on setting up a counted loop than on so few rounds of it.
 */
record Placed(int position, Template term, @Nullable Placed next) {
  static @Nullable Placed chain(List<Template> terms, Predicate<Template> wanted) {
    Placed chain = null;
    for (int i = terms.size() - 1; i >= 0; i--) {
      chain = wanted.test(terms.get(i)) ? new Placed(i, terms.get(i), chain) : chain;
    }
    return chain;
  }
}

package parley.scenes.machine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/**
 * A receive, and which of its variables are bound. The values of those make a <i>key</i>: the
 * receive takes exactly the letters that have its key. So letters, and the branches that wait for
 * them, can be found by hashing.
 */
record Selector(Receive receive, BitSet bound) {
  static Selector of(Receive receive, @Nullable Term[] vars) {
    var bound = new BitSet(receive.slots.length);
    for (int i = 0; i < receive.slots.length; i++) {
      bound.set(i, vars[receive.slots[i]] != null);
    }
    return new Selector(receive, bound);
  }

  /** The key that a strand with these bindings wants. */
  List<Term> key(@Nullable Term[] vars) {
    var key = new ArrayList<Term>(bound.cardinality());
    for (int i = 0; i < receive.slots.length; i++) {
      if (bound.get(i) && vars[receive.slots[i]] instanceof Term value) {
        key.add(value);
      }
    }
    return key;
  }

  /** The key of a letter, or null if no bindings would let the receive take it. */
  @Nullable List<Term> keyOf(Letter letter) {
    if (letter.channel != receive.channel) {
      return null;
    }
    int[] slots = receive.slots;
    var vars = new @Nullable Term[slots.length == 0 ? 0 : slots[slots.length - 1] + 1];
    return receive.bind(letter, vars) ? key(vars) : null;
  }
}

package parley.scheme.heap;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;

/**
 * A persistent map, in which null is empty. Two that share most of their nodes are compared in the
 * time of their difference. Hashes must not depend on the run, as a trie is stored as it stands.
 */
public abstract sealed class Trie extends Thing {
  private static final int BITS = 4;
  private static final int WIDTH = 1 << BITS;

  /** Keys of one hash. Only names that were chosen to collide reach it. */
  private static final int COLLISIONS = 100;

  private Trie(Store store) {
    super(store);
  }

  /** A node. */
  public static final class Fork extends Trie {
    @Nullable Object[] children = {};

    public Fork(Store store) {
      super(store);
    }

    @Override
    public void walk(Walker walker) {
      children = walker.part(children);
    }
  }

  /** An entry, whose key is an object, known by its identity, with a number. */
  public static final class Leaf extends Trie {
    public Object key = false;
    public Object value = false;
    int index;
    int hash;
    @Nullable Leaf next;

    public Leaf(Store store) {
      super(store);
    }

    Leaf(Store store, int hash, Object key, int index, Object value, @Nullable Leaf next) {
      super(store);
      this.hash = hash;
      this.key = key;
      this.index = index;
      this.value = value;
      this.next = next;
    }

    @Override
    public void walk(Walker walker) {
      key = walker.part(key);
      value = walker.part(value);
      index = walker.number(index);
      hash = walker.number(hash);
      next = walker.part(next);
    }
  }

  /** Takes each key whose value differs, as its entry in either map or null. */
  public interface Difference {
    void take(@Nullable Leaf before, @Nullable Leaf after);
  }

  private static int slot(int hash, int shift) {
    return (hash >>> shift) & (WIDTH - 1);
  }

  /** What a node, or a leaf that stands for one, has in a slot. */
  private static @Nullable Trie child(@Nullable Trie node, int slot, int shift) {
    return node instanceof Fork fork
        ? (Trie) fork.children[slot]
        : node instanceof Leaf leaf && slot(leaf.hash, shift) == slot ? leaf : null;
  }

  public static @Nullable Leaf find(@Nullable Trie root, int hash, Object key, int index) {
    Trie node = root;
    for (int shift = 0; node instanceof Fork fork; shift += BITS) {
      node = (Trie) fork.children[slot(hash, shift)];
    }
    Leaf leaf = (Leaf) node;
    while (leaf != null && !(Equality.same(leaf.key, key) && leaf.index == index)) {
      leaf = leaf.next;
    }
    return leaf;
  }

  public static Trie with(
      Store store, @Nullable Trie root, int hash, Object key, int index, Object value) {
    return with(store, root, new Leaf(store, hash, key, index, value, null), 0);
  }

  private static Trie with(Store store, @Nullable Trie node, Leaf added, int shift) {
    if (node == null) {
      return added;
    }
    if (node instanceof Leaf first && first.hash == added.hash) {
      int count = 0;
      for (Leaf old = first; old != null; old = old.next) {
        if (++count == COLLISIONS) {
          throw new LimitException("more names have one hash than the limit of " + COLLISIONS);
        }
        if (!Equality.same(old.key, added.key) || old.index != added.index) {
          added.next = new Leaf(store, old.hash, old.key, old.index, old.value, added.next);
        }
      }
      return added;
    }
    var fork = new Fork(store);
    store.allocated += 4 * WIDTH;
    if (node instanceof Fork old) {
      fork.children = old.children.clone();
    } else {
      fork.children = new Object[WIDTH];
      fork.children[slot(((Leaf) node).hash, shift)] = node;
    }
    int slot = slot(added.hash, shift);
    fork.children[slot] = with(store, (Trie) fork.children[slot], added, shift + BITS);
    return fork;
  }

  public static void compare(@Nullable Trie before, @Nullable Trie after, Difference each) {
    compare(before, after, 0, each);
  }

  private static void compare(
      @Nullable Trie before, @Nullable Trie after, int shift, Difference each) {
    if (Objects.equals(before, after)) {
      return;
    }
    if (before instanceof Fork || after instanceof Fork) {
      for (int slot = 0; slot < WIDTH; slot++) {
        compare(child(before, slot, shift), child(after, slot, shift), shift + BITS, each);
      }
      return;
    }
    for (Leaf old = (Leaf) before; old != null; old = old.next) {
      if (find(after, old.hash, old.key, old.index) == null) {
        each.take(old, null);
      }
    }
    for (Leaf now = (Leaf) after; now != null; now = now.next) {
      Leaf old = find(before, now.hash, now.key, now.index);
      if (old == null || !Equality.same(old.value, now.value)) {
        each.take(old, now);
      }
    }
  }
}

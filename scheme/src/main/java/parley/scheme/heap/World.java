package parley.scheme.heap;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One version of everything in a store. Things that were made before it was forked are
 * <i>shared</i>, and it keeps only its changes to those; the store swaps them in when it enters the
 * world. Things made since are its own, and change in place.
 */
public final class World extends Thing {
  record Place(Mutable thing, int chunk) {}

  /** What a chunk of a shared thing holds in a world, and in those that have not changed it. */
  public static final class Change extends Thing {
    Object now = false;
    Object origin = false;

    public Change(Store store) {
      super(store);
    }

    @Override
    public void walk(Walker walker) {
      now = walker.part(now);
      origin = walker.part(origin);
    }
  }

  /** Its changes, as of its last commit. */
  @Nullable Trie committed;

  /** The same, with those of its open transaction as of the time when the store left it. */
  @Nullable Trie changes;

  /** The stamp of its latest transaction. */
  int clock;

  /** Things with a stamp up to this are shared. */
  int frozen;

  /** While a transaction is open: what each chunk that it has changed held before. */
  @Nullable Map<Place, Object> undo;

  /** Bytes of its own at its last census. */
  long weighed;

  /** The same, when its open transaction began. */
  long weighedBefore;

  /** The bytes that were its own until it was forked. */
  long bequeathed;

  /** Bytes that it has allocated since its last census. */
  long grown;

  public World(Store store) {
    super(store);
  }

  /** Whether a transaction is open. */
  public boolean isBusy() {
    return undo != null;
  }

  /** Its bytes when they were last counted, with those that it had when it was forked. */
  public long weight() {
    return bequeathed + weighed;
  }

  void note(Store store, Mutable thing, int chunk) {
    var place = new Place(thing, chunk);
    if (undo != null && !undo.containsKey(place)) {
      Object before = thing.read(chunk);
      store.allocate(4 * BYTES + (thing instanceof Row ? 4L * Mutable.CHUNK : 0));
      undo.put(place, before);
    }
  }

  /** Brings {@link #changes} up to date. The store must be in this world. */
  void gather(Store store) {
    changes = committed;
    if (undo == null || undo.isEmpty()) {
      return;
    }
    undo.forEach((place, before) -> {
      Mutable thing = place.thing;
      if (thing.stamp <= frozen) {
        thing.mark = thing.mark < 0 ? thing.mark : store.nextSerial();
        int hash = thing.mark * 0x9E3779B1 + place.chunk;
        var change = new Change(store);
        change.now = thing.read(place.chunk);
        change.origin =
            Trie.find(committed, hash, thing, place.chunk) instanceof Trie.Leaf old
                ? ((Change) old.value).origin
                : before;
        changes = Trie.with(store, changes, hash, thing, place.chunk, change);
      }
    });
  }

  @Override
  public void walk(Walker walker) {
    committed = walker.part(committed);
    changes = walker.part(changes);
    clock = walker.number(clock);
    frozen = walker.number(frozen);
    weighed = walker.part(weighed);
    weighedBefore = walker.part(weighedBefore);
    bequeathed = walker.part(bequeathed);
    grown = walker.part(grown);
    int count = walker.number(undo == null ? -1 : undo.size());
    Iterator<Map.Entry<Place, Object>> old =
        (undo == null ? Map.<Place, Object>of() : undo).entrySet().iterator();
    var walked = new LinkedHashMap<Place, Object>();
    for (int i = 0; i < count; i++) {
      Map.Entry<Place, Object> entry = old.hasNext() ? old.next() : null;
      Mutable thing = walker.part(entry == null ? null : entry.getKey().thing);
      walked.put(
          new Place(
              Objects.requireNonNull(thing),
              walker.number(entry == null ? 0 : entry.getKey().chunk)),
          walker.part(entry == null ? false : entry.getValue()));
    }
    undo = count < 0 ? null : walked;
  }
}

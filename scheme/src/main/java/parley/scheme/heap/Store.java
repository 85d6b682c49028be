package parley.scheme.heap;

import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/**
 * Where things are made, metered and changed, by one thread at a time. It is in one {@link World}
 * at a time. Outside a transaction, changes are simply made.
 */
public final class Store {
  /** The elements of one string or vector. */
  public static final int LENGTH = 200_000_000;

  /** What a fork may allocate before it is first weighed. */
  private static final long SLACK = 64 << 10;

  /**
   * How many times its weight a fork may allocate before it is weighed again. Most of that is
   * garbage.
   */
  private static final int GROWTH = 4;

  private static final long PLENTY = Long.MAX_VALUE / 4;

  /**
   * Steps left before the machine pauses. A primitive may overdraw it, down to the end of the
   * {@link #reserve}.
   */
  public long fuel = PLENTY;

  /**
   * Whether, in any world, a variable has changed on whose value some code relies. Until then, no
   * code need look.
   */
  public boolean redefined;

  int now;

  /** Bytes since they were last booked to a world. */
  long allocated;

  private long reserve;
  private Quota quota = Quota.NONE;
  private World world;
  private int serial;
  private int censuses;

  /** Makes one that is in a world of its own. */
  public Store() {
    world = new World(this);
    world.frozen = Thing.CONSTANT;
  }

  /** Makes one for a library, whose things never change once it is built. */
  public static Store ofConstants() {
    var store = new Store();
    store.now = Thing.CONSTANT;
    return store;
  }

  /** Gives some steps to take now, and says how many more the task may take. */
  public void refuel(long steps, long more, Quota limits) {
    book();
    fuel = steps;
    reserve = more;
    quota = limits;
  }

  /** Stops metering, for work that is Parley's own. */
  public void unmeter() {
    refuel(PLENTY, 0, Quota.NONE);
  }

  /**
   * Counts some work.
   *
   * @throws LimitException if the fuel or the memory has run out
   */
  public void burn(long steps) {
    fuel -= Math.min(steps, PLENTY / 2);
    if (fuel + reserve < 0) {
      throw quota.outOfFuel();
    }
    if (allocated > quota.memory()) {
      throw quota.outOfMemory();
    }
  }

  /** Counts some memory that is about to be taken, and the work of filling it. */
  public void allocate(long bytes) {
    allocated += Math.min(bytes, PLENTY / 2);
    if (allocated > quota.memory()) {
      throw quota.outOfMemory();
    }
    burn(bytes / 32);
  }

  /** The symbol of a name. To look one up is slow, once there are many. */
  public String symbol(String name) {
    burn(50);
    return name.intern();
  }

  /** Counts an array that is about to be made, and gives its length. */
  public int room(long length, int bytesEach) {
    if (length > LENGTH) {
      throw new LimitException(
          "a length of " + Limits.show(length) + " is past the limit of " + Limits.show(LENGTH));
    }
    allocate(length * bytesEach);
    return (int) length;
  }

  /**
   * Brings the next census nearer by some memory that has been taken, or that boxed numbers may yet
   * take.
   */
  public void took(long bytes) {
    world.grown += bytes;
  }

  /** Whether a thing is no library's, or one of the library that this store is building. */
  public boolean mayChange(Mutable thing) {
    return !thing.isConstant() || makesConstants();
  }

  /** Whether it is building a library. */
  public boolean makesConstants() {
    return now == Thing.CONSTANT;
  }

  /** To be called before a thing is changed. */
  public void change(Mutable thing, int index) {
    if (thing.stamp != now) {
      if (thing.isConstant()) {
        throw new Wrong(
            "a constant cannot be changed:", thing instanceof Cell it ? it.name : thing);
      }
      world.note(this, thing, index / Mutable.CHUNK);
    }
  }

  private void book() {
    world.grown += Math.min(allocated, quota.memory());
    allocated = 0;
  }

  int nextSerial() {
    serial = Math.decrementExact(serial);
    return serial;
  }

  /** The world that it is in. */
  public World world() {
    return world;
  }

  /**
   * Makes everything be as it is in a world. This takes the time of the differences from the
   * present one.
   */
  public void enter(World next) {
    if (next.equals(world)) {
      return;
    }
    world.gather(this);
    book();
    Trie.compare(
        world.changes,
        next.changes,
        (before, after) -> {
          Trie.Leaf leaf = Objects.requireNonNull(after != null ? after : before);
          var change = (World.Change) leaf.value;
          ((Mutable) leaf.key).write(leaf.index, after != null ? change.now : change.origin);
        });
    world = next;
    now = next.clock;
  }

  /** A new world that behaves as a deep copy of what another has committed. */
  public World fork(World parent) {
    if (parent.isBusy()) {
      // What it has changed in place must be swapped out from now on.
      enter(parent);
    }
    parent.frozen = parent.isBusy() ? parent.clock - 1 : parent.clock;
    long shared = parent.isBusy() ? Math.min(parent.weighed, parent.weighedBefore) : parent.weighed;
    parent.bequeathed += shared;
    parent.weighed -= shared;
    parent.weighedBefore = 0;
    var child = new World(this);
    child.committed = parent.committed;
    child.changes = parent.committed;
    child.clock = parent.clock;
    child.frozen = parent.clock;
    return child;
  }

  /** Opens a transaction in the present world. */
  public void begin() {
    if (world.clock == Integer.MAX_VALUE) {
      throw new LimitException(
          "one environment has taken as many messages as the limit of "
              + Limits.show(Integer.MAX_VALUE));
    }
    now = ++world.clock;
    world.undo = new LinkedHashMap<>();
    world.weighedBefore = world.weighed;
  }

  /**
   * Gives each global variable that the open transaction has assigned, of those that were there
   * before it.
   */
  public void assigned(Consumer<Cell> each) {
    Objects.requireNonNull(world.undo)
        .keySet()
        .forEach(place -> {
          if (place.thing() instanceof Cell cell && cell.home != null) {
            each.accept(cell);
          }
        });
  }

  /** Keeps the changes of the open transaction. */
  public void commit() {
    world.gather(this);
    world.committed = world.changes;
    world.undo = null;
  }

  /** Undoes them. */
  public void rollBack() {
    Objects.requireNonNull(world.undo)
        .forEach((place, before) -> place.thing().write(place.chunk(), before));
    world.grown += world.weighed - Math.min(world.weighed, world.weighedBefore);
    world.weighed = world.weighedBefore;
    world.changes = world.committed;
    world.undo = null;
  }

  /**
   * Whether what the present world has of its own, with some more roots, is within so many bytes.
   * It counts only if enough has been allocated to matter, so an eighth more may slip through.
   */
  public boolean fits(long bytes, Supplier<Object[]> roots, Thing task) {
    book();
    boolean outgrown =
        world.frozen != Thing.CONSTANT && world.grown > Math.max(GROWTH * world.weighed, SLACK);
    if (!outgrown
        && world.weighed <= bytes
        && (world.weighed + world.grown <= bytes || world.grown < bytes / 8)) {
      return true;
    }
    world.gather(this);
    long size =
        new Census(world.frozen, ++censuses).weigh(world.changes, new Object[] {roots.get(), task});
    fuel -= size / (4 * Thing.BYTES);
    allocated = 0;
    world.weighed = size;
    world.grown = 0;
    return size <= bytes;
  }

  /** Puts its own state through a walker. */
  public void walk(Walker walker) {
    world = walker.part(world);
    now = walker.number(now);
    serial = walker.number(serial);
    redefined = walker.flag(redefined);
  }
}

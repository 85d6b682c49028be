package parley.host;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

/** Tells when to refuse or stop work, while there is still room to say so. */
public final class Heap {

  private static final double FULL = 0.85;

  /** The pools of long-lived objects, which alone support a threshold on their usage. */
  private static final class Old {
    static final List<MemoryPoolMXBean> POOLS =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();
  }

  private long confirmedUntil = System.nanoTime();

  /** Makes a gauge. */
  public Heap() {}

  /** Whether most of the heap survives a collection. */
  public boolean isNearlyFull() {
    // Loading the management classes takes longer than most runs do.
    Runtime java = Runtime.getRuntime();
    return java.totalMemory() - java.freeMemory() > java.maxMemory() / 2
        && seemsFull()
        && confirm();
  }

  /** What fills the heap may be garbage. Collecting to find out takes half the time at most. */
  private synchronized boolean confirm() {
    long start = System.nanoTime();
    if (start - confirmedUntil > 0) {
      System.gc();
      confirmedUntil = 2 * System.nanoTime() - start;
    }
    return seemsFull();
  }

  private static boolean seemsFull() {
    for (MemoryPoolMXBean pool : Old.POOLS) {
      MemoryUsage usage = pool.getUsage();
      if (usage.getMax() > 0 && usage.getUsed() > FULL * usage.getMax()) {
        return true;
      }
    }
    return false;
  }
}

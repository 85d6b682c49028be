package parley.runtime;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/** Tells when to refuse more work, while there is still room to end what is running. */
final class Heap {
  private static final double FULL = 0.85;

  private Heap() {}

  static boolean isNearlyFull() {
    // Loading the management classes takes longer than most runs do.
    Runtime java = Runtime.getRuntime();
    return java.totalMemory() - java.freeMemory() > java.maxMemory() / 2
        && ManagementFactory.getMemoryPoolMXBeans().stream().anyMatch(Heap::isNearlyFull);
  }

  /** Only the pool of long-lived objects supports a threshold on its usage. */
  private static boolean isNearlyFull(MemoryPoolMXBean pool) {
    return pool.getType() == MemoryType.HEAP
        && pool.isUsageThresholdSupported()
        && pool.getCollectionUsage() instanceof MemoryUsage survived
        && Math.min(survived.getUsed(), pool.getUsage().getUsed()) > FULL * survived.getMax();
  }
}

package parley.benchmarks;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** How every figure is taken: the median of five samples, after three to warm up. */
final class Sampling {
  interface Work {
    void run() throws Exception;
  }

  private Sampling() {}

  static double median(Callable<Double> sample) throws Exception {
    return median(3, 5, sample);
  }

  static double median(int warmUps, int runs, Callable<Double> sample) throws Exception {
    for (int i = 0; i < warmUps; i++) {
      sample.call();
    }
    var samples = new double[runs];
    for (int i = 0; i < runs; i++) {
      samples[i] = sample.call();
    }
    return middle(samples);
  }

  static double middle(double[] samples) {
    Arrays.sort(samples);
    return samples[samples.length / 2];
  }

  /** Operations a second, where one run of the work does so many. */
  static double rate(long operations, Work work) throws Exception {
    return median(() -> operations / seconds(work));
  }

  static double seconds(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  static long liveHeap() throws InterruptedException {
    for (int i = 0; i < 3; i++) {
      Thread.sleep(100);
      System.gc();
    }
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  static void await(CountDownLatch latch) throws InterruptedException {
    check(latch.await(120, TimeUnit.SECONDS), "timed out");
  }

  /** Ends the JVM if a result is wrong, whatever thread sees that. */
  static void check(boolean right, Object what) {
    if (!right) {
      System.err.println("wrong result: " + what);
      Runtime.getRuntime().halt(1);
    }
  }

  /** Prints a figure for {@link Table}, and ends the JVM although other threads are alive. */
  static void report(Callable<Double> figure) {
    try {
      System.out.println(figure.call());
    } catch (Exception e) {
      check(false, e);
    }
    System.exit(0);
  }
}

package parley.server;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Wakes the requests that wait for something to be committed. */
final class Bell {
  /** What workers wait for. No conversation has this id. */
  static final String QUESTIONS = "";

  private final Map<String, Set<Semaphore>> waiting = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** One request's ear. A ring that comes before it waits is not lost. */
  final class Ear implements AutoCloseable {
    private final String topic;
    private final Semaphore rung = new Semaphore(0);

    Ear(String topic) {
      this.topic = topic;
      waiting.compute(
          topic,
          (_, ears) -> {
            Set<Semaphore> all = ears != null ? ears : ConcurrentHashMap.newKeySet();
            all.add(rung);
            return all;
          });
    }

    /** Waits for a ring, or so long. Says whether the server goes on. */
    boolean await(long millis) throws InterruptedException {
      if (!closed && rung.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
        rung.drainPermits();
      }
      return !closed;
    }

    @Override
    public void close() {
      waiting.computeIfPresent(
          topic, (_, ears) -> ears.remove(rung) && ears.isEmpty() ? null : ears);
    }
  }

  Ear listen(String topic) {
    return new Ear(topic);
  }

  void ring(String topic) {
    waiting.getOrDefault(topic, Set.of()).forEach(Semaphore::release);
  }

  void close() {
    closed = true;
    waiting.keySet().forEach(this::ring);
  }
}

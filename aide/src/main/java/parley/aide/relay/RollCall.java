package parley.aide.relay;

import org.jspecify.annotations.Nullable;
import parley.aide.names.Fate;
import parley.kernel.Durations;
import parley.runtime.Remote;

/** Asks the nameserver about one agent again and again, until that has gone. */
public final class RollCall {
  /** What is known of the agent at the start. */
  public enum Standing {
    /** It may be yet to come. */
    AWAITED,
    /** It has been heard from. */
    SEEN,
    /** It must be there, but may end and be started again within the wait. */
    NEEDED
  }

  private static final long PERIOD_MILLIS = 250;

  private final Relay relay;
  private final String name;
  private final Remote.Watcher watcher;
  private Standing standing;
  private @Nullable Long life;
  private long lastSeen = System.nanoTime();
  private volatile boolean stopped;

  private RollCall(Relay relay, String name, Standing standing, Remote.Watcher watcher) {
    this.relay = relay;
    this.name = name;
    this.standing = standing;
    this.watcher = watcher;
  }

  /**
   * Starts one, and returns what stops it. Any thread may call. The watcher runs on the event loop.
   */
  public static Runnable start(
      Relay relay, String name, Standing standing, Remote.Watcher watcher) {
    var call = new RollCall(relay, name, standing, watcher);
    relay.transport.execute(() -> {
      relay.rollCalls++;
      call.ask();
    });
    return () -> call.stopped = true;
  }

  private void ask() {
    if (stopped || relay.inbound.isLeaving()) {
      relay.rollCalls--;
      return;
    }
    relay.directory.fate(
        name,
        fate -> {
          if (!stopped) {
            judge(fate);
          }
          // However many it watches, an agent asks at most 1,000 times a second.
          relay.transport.later(Math.max(PERIOD_MILLIS, relay.rollCalls), this::ask);
        });
  }

  private void judge(@Nullable Fate fate) {
    if (standing != Standing.NEEDED && fate != null && fate.kind() != Fate.Kind.UNKNOWN) {
      standing = Standing.SEEN;
      if (life != null && life != fate.life()) {
        watcher.replaced(name + " has ended and been started again");
      }
      life = fate.life();
    }
    Fate.Kind kind = fate == null ? null : fate.kind();
    if (standing == Standing.AWAITED
        || kind == Fate.Kind.HERE
        || (kind == null && (standing == Standing.SEEN || relay.inbound.isConnected(name)))) {
      lastSeen = System.nanoTime();
    } else if (standing == Standing.SEEN && (kind == Fate.Kind.ENDED || kind == Fate.Kind.FAILED)) {
      end(kind == Fate.Kind.ENDED ? null : name + " has ended with an error");
    } else if (System.nanoTime() - lastSeen > relay.terms.patience().toNanos()) {
      end(
          name
              + " has been off the network for "
              + Durations.show(relay.terms.patience().toMillis()));
    }
  }

  private void end(@Nullable String why) {
    stopped = true;
    watcher.gone(why);
  }
}

package parley.aide.relay;

import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import parley.aide.names.Directory;
import parley.aide.wire.Caller;
import parley.aide.wire.Endpoints;
import parley.aide.wire.Wire;

/**
 * Gets a link its connection, as section 3.5 of the paper does: at the remembered address first,
 * and then at each new one that the nameserver gives.
 */
final class Dialer {
  private static final Duration PAUSE = Duration.ofMillis(90);

  private final Relay relay;
  private final String name;
  private final Link link;
  private String trouble = "it does not answer";
  private boolean busy;
  private boolean stopped;
  private long notBefore = System.nanoTime();

  /** Where the link's session is. */
  private @Nullable InetSocketAddress home;

  Dialer(Relay relay, String name, Link link) {
    this.relay = relay;
    this.name = name;
    this.link = link;
  }

  /** Why there is no connection. */
  String trouble() {
    return trouble;
  }

  void broke(String why) {
    trouble = why;
  }

  void stop() {
    stopped = true;
  }

  /** Makes an attempt, unless one is under way or has just failed. */
  void call() {
    if (busy || stopped || System.nanoTime() - notBefore < 0) {
      return;
    }
    busy = true;
    if (relay.directory.remembered().get(name) instanceof Directory.Found known) {
      dial(known);
    } else {
      lookUp(null, false);
    }
  }

  private void dial(Directory.Found found) {
    InetSocketAddress address = found.address();
    relay.transport.dial(
        new Caller.Callee(name, address, found.ticket(), Link.door(address)),
        new Caller.Outcome() {
          @Override
          public void connected(Wire wire) {
            rest();
            home = address;
            link.connected(wire);
          }

          @Override
          public void failed(Caller.Failure kind, String why) {
            trouble = "it cannot be reached at " + Endpoints.show(address) + ": " + why;
            lookUp(address, kind != Caller.Failure.BROKEN && address.equals(home));
          }
        });
  }

  private void lookUp(@Nullable InetSocketAddress failed, boolean homeIsEmpty) {
    relay.directory.find(
        name,
        result -> {
          if (result instanceof Directory.Found same && same.address().equals(failed)) {
            rest();
            return;
          }
          if (homeIsEmpty) {
            home = null;
            link.lose("it has gone, and may not have read this");
          }
          if (result instanceof Directory.Found moved && !stopped) {
            dial(moved);
          } else if (result instanceof Directory.Absent(String why)) {
            absent(why);
          }
        });
  }

  private void absent(String why) {
    trouble = why;
    rest();
    if (home == null) {
      relay.directory.forget(name);
    }
    link.absent();
  }

  private void rest() {
    busy = false;
    notBefore = System.nanoTime() + PAUSE.toNanos();
  }
}

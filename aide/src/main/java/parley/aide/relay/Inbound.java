package parley.aide.relay;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.aide.trust.Secret;
import parley.aide.wire.Doorman;
import parley.aide.wire.Wire;
import parley.kernel.Limits;
import parley.kernel.Term;

/** The sessions of an agent's senders, and the room that they share. */
final class Inbound implements Doorman.Host {
  /** How long the count of a session is kept for a sender that has lost its connection. */
  static final Duration MEMORY = Duration.ofHours(1);

  private final Relay relay;
  private final long room;
  private final Map<String, Session> sessions = new HashMap<>();

  /** Those that were last told that there is no room. */
  private final Set<Session> starved = new LinkedHashSet<>();

  /** Those with letters that are not settled, also if their senders have gone. */
  private final Set<Session> holding = new HashSet<>();

  private long held;
  private @Nullable Runnable left;

  Inbound(Relay relay, long room) {
    this.relay = relay;
    this.room = room;
  }

  @Override
  public Secret secretOf(String caller) {
    return relay.credential.ticketOf(caller);
  }

  @Override
  public String door() {
    return Link.door(relay.address());
  }

  @Override
  public void turnedAway(String notice) {
    relay.log.accept(notice);
  }

  @Override
  public void admit(String caller, Wire wire) {
    var joining =
        new Wire.Listener() {
          @Override
          public void heard(String remark, List<Term> args) {
            if (isLeaving()) {
              wire.close();
            } else {
              join(caller, args.getFirst().asLong(), wire);
            }
          }

          @Override
          public void closed(String why) {}
        };
    wire.serve(joining, Letter.MARGIN, relay.terms.silence());
  }

  private void join(String caller, long id, Wire wire) {
    Session old = sessions.get(caller);
    if (old != null && old.id == id) {
      old.attach(wire, true);
      return;
    } else if (old != null) {
      forget(old);
    }
    var session = new Session(relay, this, caller, id);
    sessions.put(caller, session);
    session.attach(wire, false);
  }

  /** Ends a session. Its sender, if it still cares, takes all that it answers for as lost. */
  void forget(Session session) {
    session.hangUp();
    sessions.remove(session.sender, session);
    starved.remove(session);
    disconnected();
  }

  void holds(Session session) {
    holding.add(session);
  }

  void arrive(Delivery delivery) {
    boolean flooded = held > room + Relay.ROOM;
    held += delivery.weight;
    if (flooded && held > 4 * Relay.ROOM) {
      // Only a sender that ignores the reports gets this far, and it may not read refusals either.
      delivery.done();
      forget(delivery.session);

    } else if (flooded) {
      delivery.reject("its queue is full");
    } else if (!relay.commands.obey(delivery)) {
      relay.receiver.receive(delivery);
    }
  }

  /** A sender of whom nothing is held always has room, so no other can shut it out. */
  boolean hasRoomFor(Session session, boolean holdsNothing) {
    if (held < room || holdsNothing) {
      return true;
    }
    starved.add(session);
    return false;
  }

  void free(Session session, boolean holdsNothing, long weight) {
    if (holdsNothing) {
      holding.remove(session);
    }
    held -= weight;
    if (held < room && !starved.isEmpty()) {
      List<Session> waiting = List.copyOf(starved);
      starved.clear();
      waiting.forEach(Session::report);
    }
  }

  boolean isConnected(String sender) {
    return sessions.get(sender) instanceof Session session && session.isConnected();
  }

  boolean isLeaving() {
    return left != null;
  }

  /**
   * Gives every sender its last report, and says when all have hung up. Returns what is untaken.
   */
  long leave(Runnable then) {
    left = then;
    starved.clear();
    long untaken =
        Stream.concat(sessions.values().stream(), holding.stream()).distinct().toList().stream()
            .mapToLong(Session::leave)
            .sum();
    disconnected();
    return untaken;
  }

  void disconnected() {
    if (left != null && sessions.values().stream().noneMatch(Session::isConnected)) {
      left.run();
    }
  }

  void close() {
    sessions.values().forEach(Session::hangUp);
  }

  String describe() {
    return Limits.show(held)
        + " of "
        + Limits.show(room)
        + " bytes, from "
        + new TreeSet<>(sessions.keySet());
  }
}

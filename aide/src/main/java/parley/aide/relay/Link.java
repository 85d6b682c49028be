package parley.aide.relay;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.aide.wire.Wire;
import parley.kernel.Durations;
import parley.kernel.KindException;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.binary.Packer;

/**
 * The letters to one agent. A letter is <i>queued</i>, then <i>in flight</i>, then <i>held</i> by
 * the other aide until its reasoner takes it. Whatever is lost on the way comes back.
 */
final class Link implements Wire.Listener {
  /** The weight that may be written and not yet reported. */
  static final long FLIGHT = 2 << 20;

  private static final int LOAD_BYTES = 32 << 10;
  private static final long WATCH_MILLIS = 100;

  /** How long a connection with nothing to do is kept. */
  private static final Duration IDLE = Duration.ofSeconds(60);

  private final Relay relay;
  private final String name;
  private final Dialer dialer;
  private final ArrayDeque<Parcel> queue = new ArrayDeque<>();
  private final ArrayDeque<Parcel> flight = new ArrayDeque<>();
  private final ArrayDeque<Parcel> held = new ArrayDeque<>();
  private long session = ThreadLocalRandom.current().nextLong();
  private long received;
  private long flying;

  /** The latest answer in the queue. */
  private @Nullable Parcel urgent;

  private @Nullable Wire wire;

  /** The first report on this connection has come. */
  private boolean ready;

  private boolean room;
  private boolean watching;
  private boolean closed;

  /** When a letter was last received, or the connection was last made or lost. */
  private long since = System.nanoTime();

  /** Its letters have come back for want of room, and will at once until there is some. */
  private boolean stalled;

  Link(Relay relay, String name) {
    this.relay = relay;
    this.name = name;
    this.dialer = new Dialer(relay, name, this);
  }

  /** What an agent takes itself to have been called as. A proof is good for that port alone. */
  static String door(InetSocketAddress address) {
    return "port " + address.getPort();
  }

  void add(Parcel parcel, long now) {
    if (stalled && !parcel.isReply()) {
      relay.outbox.bounce(parcel, stall());
      return;
    }
    if (queue.isEmpty() && flight.isEmpty() && ready) {
      since = now;
    }
    parcel.queuedAt = now;
    urgent = parcel.isAnswer() ? parcel : urgent;
    queue.add(parcel);
  }

  /**
   * Writes what there is room for. An answer needs none, nor does what it must not overtake: its
   * receiver may be in wait mode, and will make no room until it comes.
   */
  void pump() {
    if (!watching) {
      watching = true;
      relay.transport.later(WATCH_MILLIS, this::watch);
    }
    if (wire == null) {
      dialer.call();
      return;
    }
    while (ready && mayWrite()) {
      Packer load = Wire.load();
      do {
        Parcel parcel = queue.remove();
        parcel.pack(load);
        flight.add(parcel);
        urgent = parcel.equals(urgent) ? null : urgent;
        flying += parcel.weight;
      } while (load.size() < LOAD_BYTES && mayWrite());
      Objects.requireNonNull(wire).send(load);
    }
  }

  private boolean mayWrite() {
    return flying < FLIGHT && !queue.isEmpty() && (room || urgent != null);
  }

  void signal(Term signal) {
    if (ready && wire != null && wire.isClear()) {
      wire.say("signal", signal);
    }
  }

  void connected(Wire connected) {
    wire = connected;
    connected.serve(this, Integer.MAX_VALUE, relay.terms.silence());
    connected.say("join", session);
    if (closed) {
      close();
    }
  }

  @Override
  public void heard(String remark, List<Term> args) {
    switch (remark) {
      case "joined" -> {
        if (!args.getFirst().asBoolean()) {
          writeOff("it has gone, and may not have read this");
        }
      }
      case "report" -> {
        take(args);
        if (!ready) {
          requeue();
          ready = true;
          since = System.nanoTime();
        }
        pump();
      }
      case "leaving" -> {
        take(args);
        requeue();
        relay.directory.forget(name);
        lose("it ended before it had dealt with this");
      }
      default -> throw new KindException("a sender takes no " + remark);
    }
  }

  private void take(List<Term> report) {
    long count = report.get(0).asLong();
    if (count < received || count > received + flight.size()) {
      throw new KindException("it counts letters that were not sent");
    }
    room = report.get(1).asBoolean();
    stalled &= !room;
    long freed = 0;
    while (received < count) {
      Parcel parcel = flight.remove();
      parcel.received(++received);
      freed += parcel.weight;
      if (!parcel.isReply()) {
        held.add(parcel);
      }
    }
    if (freed > 0) {
      flying -= freed;
      since = System.nanoTime();
      relay.outbox.free(freed);
    }
    keepOnly(report.get(2).asList());
  }

  /** Forgets the held letters that lie outside some runs of numbers. */
  private void keepOnly(List<Term> runs) {
    long first = runs.isEmpty() ? Long.MAX_VALUE : runs.getFirst().asLong();
    while (!held.isEmpty() && held.getFirst().number < first) {
      held.removeFirst();
    }
    if (held.isEmpty() || (runs.size() == 2 && runs.getLast().asLong() >= held.getLast().number)) {
      return;
    }
    var kept = new TreeMap<Long, Long>();
    for (int i = 0; i < runs.size(); i += 2) {
      kept.put(runs.get(i).asLong(), runs.get(i + 1).asLong());
    }
    held.removeIf(it -> Objects.requireNonNull(kept.floorEntry(it.number)).getValue() < it.number);
  }

  /** The other aide has said that it has none of the letters in flight. */
  private void requeue() {
    while (!flight.isEmpty()) {
      queue.addFirst(flight.removeLast());
      urgent = urgent == null && queue.getFirst().isAnswer() ? queue.getFirst() : urgent;
    }
    flying = 0;
  }

  @Override
  public void closed(String why) {
    hangUp();
    dialer.broke(why);
    if (!isIdle()) {
      pump();
    }
  }

  private void hangUp() {
    if (wire != null) {
      wire.close();
    }
    since = ready ? System.nanoTime() : since;
    wire = null;
    ready = false;
    stalled = false;
  }

  /** The session is over. What was never written goes to whoever has the name next. */
  void lose(String why) {
    hangUp();
    writeOff(why);
    session = ThreadLocalRandom.current().nextLong();
  }

  /** Sending these again could deliver them twice. */
  private void writeOff(String why) {
    while (held.poll() instanceof Parcel parcel) {
      relay.outbox.report(parcel, Trouble.UNDELIVERABLE, why);
    }
    while (flight.poll() instanceof Parcel parcel) {
      relay.outbox.bounce(parcel, why);
    }
    flying = 0;
    received = 0;
  }

  /** The name is not registered. An answer does not wait for an asker that has hung up. */
  void absent() {
    bounceQueued(it -> it.answers != null && !it.answers.session.isConnected(), "it has gone");
  }

  private void bounceQueued(Predicate<Parcel> which, String why) {
    List<Parcel> bounced = queue.stream().filter(which).toList();
    queue.removeIf(which);
    urgent = queue.stream().filter(Parcel::isAnswer).reduce((_, later) -> later).orElse(null);
    bounced.forEach(parcel -> relay.outbox.bounce(parcel, why));
  }

  /** The letters that it has told, and that wait for the other reasoner. */
  long untaken() {
    return held.stream().filter(it -> !it.isQuestion()).count();
  }

  private boolean isIdle() {
    return queue.isEmpty() && flight.isEmpty() && held.isEmpty();
  }

  private String stall() {
    return "its queue has been full for " + Durations.show(relay.terms.stall().toMillis());
  }

  private void watch() {
    long now = System.nanoTime();
    long patience = relay.terms.patience().toNanos();
    if (!ready && now - since > patience) {
      String why =
          "after " + Durations.show(relay.terms.patience().toMillis()) + ", " + dialer.trouble();
      if (!flight.isEmpty() || !held.isEmpty()) {
        lose(why + "; it may not have read this");
      }
      if (!queue.isEmpty() && now - queue.getFirst().queuedAt > patience) {
        bounceQueued(it -> now - it.queuedAt > patience, why);
      }
    } else if (ready && !flight.isEmpty() && now - since > 2 * relay.terms.stall().toNanos()) {
      lose("it has stopped reading, and may not have read this");
    } else if (ready && !room && !queue.isEmpty() && now - since > relay.terms.stall().toNanos()) {
      stalled = true;
      bounceQueued(it -> !it.isAnswer(), stall());
    }
    if (isIdle() && (!ready || now - since > IDLE.toNanos())) {
      close();
      relay.outbox.forget(name, this);
    } else if (!closed) {
      pump();
      relay.transport.later(isIdle() ? 10 * WATCH_MILLIS : WATCH_MILLIS, this::watch);
    }
  }

  /** Hangs up for good. What is not yet received comes back. */
  void close() {
    closed = true;
    dialer.stop();
    if (wire != null) {
      wire.say("farewell");
    }
    if (untaken() > 0) {
      relay.announce(
          "leaves before "
              + name
              + " has read "
              + Notation.count(untaken(), "message")
              + " that it was sent");
    }
    held.clear();
    lose("this agent has left the network, and its receiver may not have read this");
    bounceQueued(_ -> true, "this agent ended before it was sent");
  }

  String describe() {
    return "%s: %s; %d queued, %d in flight, %d untaken"
        .formatted(
            name, ready ? "connected" : dialer.trouble(), queue.size(), flight.size(), held.size());
  }
}

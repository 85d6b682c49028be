package parley.aide.relay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import parley.aide.wire.Wire;
import parley.kernel.KindException;
import parley.kernel.Term;
import parley.kernel.binary.Unpacker;

/**
 * The letters from one sender, across any number of connections. It counts them, so that the sender
 * repeats none and skips none, and reports which of them no reasoner has taken yet.
 */
final class Session implements Wire.Listener {
  /** How long a report may wait for more news, so that a question costs no extra packet. */
  static final long LAG_MILLIS = 10;

  final Relay relay;
  final String sender;
  final long id;
  private final Inbound inbound;
  private final LetterReader reader;
  private final ArrayDeque<Delivery> held = new ArrayDeque<>();
  private final AtomicInteger settled = new AtomicInteger();
  private @Nullable Wire wire;
  private long received;
  private long unreported;
  private boolean reportDue;

  /** Withdraws the timer that forgets it, while it has no connection. */
  private Runnable keep = () -> {};

  Session(Relay relay, Inbound inbound, String sender, long id) {
    this.relay = relay;
    this.inbound = inbound;
    this.sender = sender;
    this.id = id;
    this.reader = new LetterReader(sender, relay.terms.lattice());
  }

  void attach(Wire next, boolean known) {
    hangUp();
    wire = next;
    next.serve(this, Integer.MAX_VALUE, relay.terms.silence());
    next.say("joined", known);
    report();
  }

  void hangUp() {
    keep.run();
    if (wire != null) {
      wire.close();
      wire = null;
    }
  }

  boolean isConnected() {
    return wire != null;
  }

  @Override
  public void unload(Unpacker load) {
    while (load.hasMore() && wire != null && !inbound.isLeaving()) {
      long question = load.number();
      Letter letter = reader.read(load);
      received++;
      unreported += letter.weight();
      if (question < 0) {
        relay.questions.answered(-question, letter);
      } else {
        var delivery = new Delivery(this, received, question, letter);
        if (held.isEmpty()) {
          inbound.holds(this);
        }
        held.add(delivery);
        inbound.arrive(delivery);
      }
    }
    if (unreported >= Link.FLIGHT / 4) {
      report();
    } else {
      reportSoon();
    }
  }

  @Override
  public void heard(String remark, List<Term> args) {
    switch (remark) {
      case "signal" -> relay.receiver.signal(sender, args.getFirst());
      case "farewell" -> inbound.forget(this);
      default -> throw new KindException("an agent takes no " + remark);
    }
  }

  /** One of its deliveries is done. Any thread may call. */
  void settled() {
    if (settled.getAndIncrement() == 0) {
      relay.transport.execute(this::reportSoon);
    }
  }

  private void reportSoon() {
    if (!reportDue) {
      reportDue = true;
      relay.transport.later(
          LAG_MILLIS,
          () -> {
            reportDue = false;
            report();
          });
    }
  }

  void report() {
    prune();
    if (wire != null && wire.isClear()) {
      unreported = 0;
      wire.say("report", received, inbound.hasRoomFor(this, held.isEmpty()), runs());
    } else if (wire != null) {
      reportSoon();
    }
  }

  private void prune() {
    int expected = settled.getAndSet(0);
    long freed = 0;
    for (; !held.isEmpty() && held.getFirst().isDone(); expected--) {
      freed += held.removeFirst().weight;
    }
    if (expected > 0) {
      var passedOver = new AtomicLong();
      held.removeIf(it -> it.isDone() && passedOver.addAndGet(it.weight) > 0);
      freed += passedOver.get();
    }
    inbound.free(this, held.isEmpty(), freed);
  }

  /** The numbers of the held letters: the first and the last of each unbroken run. */
  private List<Long> runs() {
    if (!held.isEmpty() && held.getLast().number - held.getFirst().number + 1 == held.size()) {
      return List.of(held.getFirst().number, held.getLast().number);
    }
    var runs = new ArrayList<Long>();
    for (Delivery each : held) {
      if (runs.isEmpty() || runs.getLast() + 1 != each.number) {
        runs.add(each.number);
        runs.add(each.number);
      } else {
        runs.set(runs.size() - 1, each.number);
      }
    }
    return runs;
  }

  /** Gives the sender the last report. Returns how many of its letters were never taken. */
  int leave() {
    prune();
    if (wire != null) {
      wire.say("leaving", received, false, runs());
    }
    return held.size();
  }

  @Override
  public void closed(String why) {
    wire = null;
    keep = relay.transport.later(Inbound.MEMORY.toMillis(), () -> inbound.forget(this));
    inbound.disconnected();
  }
}

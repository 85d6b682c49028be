package parley.aide.relay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parley.aide.trust.Names;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Term;

/** All that an agent has sent and no other aide has yet. It is bounded, and holds senders back. */
final class Outbox {
  /** The weight at which senders are held back. */
  static final long CAPACITY = 32 << 20;

  /** Agents to which letters can be on their way at once. */
  static final int PEERS = 10_000;

  static final String TOO_LARGE = "larger than the limit of " + (Letter.SIZE >> 20) + " MB";

  static final String LEFT = "this agent has left the network";

  private final Relay relay;
  private final Map<String, Link> links = new HashMap<>();

  /** Guarded by this object, as are the next three. */
  private List<Parcel> posted = new ArrayList<>();

  private long weight;
  private final List<Runnable> wantRoom = new ArrayList<>();
  private final List<Runnable> wantEmpty = new ArrayList<>();
  private volatile boolean closed;

  Outbox(Relay relay) {
    this.relay = relay;
  }

  static boolean fits(Letter letter) {
    return letter.content().weight() <= Letter.SIZE + Letter.MARGIN;
  }

  /** Takes a letter from any thread, and says whether there is room for more. */
  boolean post(Parcel parcel) {
    boolean first;
    boolean room;
    boolean late;
    synchronized (this) {
      late = closed;
      first = !late && posted.isEmpty();
      if (!late) {
        posted.add(parcel);
        weight += parcel.weight;
      }
      room = weight < CAPACITY;
    }
    if (late) {
      // The event loop may be gone.
      report(parcel, Trouble.UNDELIVERABLE, LEFT);
    } else if (first) {
      relay.transport.execute(this::sort);
    }
    return room;
  }

  private synchronized List<Parcel> takePosted() {
    List<Parcel> batch = posted;
    posted = new ArrayList<>();
    return batch;
  }

  private void sort() {
    List<Parcel> batch = takePosted();
    long now = System.nanoTime();
    Link last = null;
    for (Parcel parcel : batch) {
      if (route(parcel) instanceof Link link) {
        if (last != null && !link.equals(last)) {
          last.pump();
        }
        link.add(parcel, now);
        last = link;
      }
    }
    if (last != null) {
      last.pump();
    }
  }

  /** The link that a letter takes, or null if it has been dealt with here. */
  private @Nullable Link route(Parcel parcel) {
    Letter letter = parcel.letter;
    String name = Names.agent(letter.peer());
    Link link = links.get(name);
    if (parcel.isQuestion()) {
      relay.questions.begin(parcel.question);
    }
    if (!fits(letter)) {
      refuse(parcel, "it is " + TOO_LARGE);
    } else if ((link == null && !Names.isName(name)) || !Names.isPart(Names.part(letter.peer()))) {
      refuse(parcel, "that is no agent's name");
    } else if (link != null) {
      return link;
    } else if (name.equals(Names.NAMESERVER) && parcel.isQuestion()) {
      free(parcel.weight);
      relay.commands.askNameserver(
          letter, answer -> relay.questions.settle(parcel.question, answer));
    } else if (name.equals(Names.NAMESERVER) || name.equals(Names.AIDE)) {
      refuse(parcel, "that name takes no such message");
    } else if (links.size() >= PEERS) {
      bounce(
          parcel, "this agent is talking to as many others as the limit of " + Limits.show(PEERS));
    } else {
      return links.computeIfAbsent(name, _ -> new Link(relay, name));
    }
    return null;
  }

  private void refuse(Parcel parcel, String why) {
    report(parcel, Trouble.REJECTED, why);
    free(parcel.weight);
  }

  /** Returns a letter that was not received. */
  void bounce(Parcel parcel, String why) {
    report(parcel, Trouble.UNDELIVERABLE, why);
    free(parcel.weight);
  }

  void report(Parcel parcel, Trouble trouble, String why) {
    Letter letter = parcel.letter;
    String peer = Notation.clip(letter.peer(), 200);
    if (parcel.answers instanceof Delivery question) {
      relay.log("drops its reply to " + peer + ": " + why);
      question.done();
      // Its asker must not wait for ever: it hears of this through its own connection.
      relay.transport.execute(() -> relay.inbound.forget(question.session));
    } else if (parcel.isQuestion()) {
      relay.questions.settle(parcel.question, trouble.answer(peer, why));
    } else {
      relay.receiver.returned(trouble.notice(peer, why, letter));
    }
  }

  void free(long freed) {
    var woken = new ArrayList<Runnable>();
    synchronized (this) {
      weight -= freed;
      if (weight <= CAPACITY / 2) {
        woken.addAll(wantRoom);
        wantRoom.clear();
      }
      if (weight == 0) {
        woken.addAll(wantEmpty);
        wantEmpty.clear();
      }
    }
    woken.forEach(Runnable::run);
  }

  synchronized boolean hasRoom() {
    return weight < CAPACITY;
  }

  /** Says whether a sender must wait. If so, the action is run once it need not. */
  synchronized boolean holdsBack(Runnable resume) {
    return weight >= CAPACITY && wantRoom.add(resume);
  }

  synchronized CompletableFuture<Void> emptied() {
    var emptied = new CompletableFuture<Void>();
    if (weight == 0) {
      emptied.complete(null);
    } else {
      wantEmpty.add(() -> emptied.complete(null));
    }
    return emptied;
  }

  void signal(String name, Term signal) {
    if (links.get(name) instanceof Link link) {
      link.signal(signal);
    }
  }

  void forget(String name, Link link) {
    links.remove(name, link);
  }

  void close() {
    synchronized (this) {
      closed = true;
    }
    takePosted().forEach(parcel -> bounce(parcel, LEFT));
    List.copyOf(links.values()).forEach(Link::close);
    links.clear();
  }

  boolean hasUntaken() {
    return links.values().stream().anyMatch(link -> link.untaken() > 0);
  }

  List<String> describe() {
    return links.values().stream().map(Link::describe).sorted().toList();
  }
}

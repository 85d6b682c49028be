package parley.strobe;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The partners, their environments, and the order in which their messages are read. */
final class Roster {
  /** Those whom it has met, in that order. Each name is a symbol. */
  final Set<String> met = new LinkedHashSet<>();

  /** About what all partners hold. */
  long bytes;

  private final Map<String, Partner> byName = new LinkedHashMap<>();
  private final PriorityQueue<Partner> ready = new PriorityQueue<>(Partner.BY_NEXT_MESSAGE);
  private long arrivals;

  @Nullable Partner find(String name) {
    return byName.get(name);
  }

  boolean isFull() {
    return byName.size() >= Rations.PARTNERS;
  }

  Partner named(String name) {
    if (byName.get(name) instanceof Partner known) {
      return known;
    }
    var partner = new Partner(name.intern());
    byName.put(partner.name, partner);
    bytes += Partner.BYTES;
    return partner;
  }

  void settle(Partner partner, Environment environment) {
    partner.environment = environment;
    environment.users++;
  }

  /**
   * Forgets its environment, its past and its rights. Messages that still wait are a newcomer's.
   */
  void dismiss(Partner partner) {
    met.remove(partner.name);
    bytes -=
        partner.historyBytes
            + (partner.environment instanceof Environment it && --it.users == 0 ? it.bytes : 0);
    partner.environment = null;
    partner.maySend = false;
    partner.history.clear();
    partner.historyBytes = 0;
    if (!partner.scheduled) {
      byName.remove(partner.name);
      bytes -= Partner.BYTES;
    }
  }

  void post(Partner partner, Letter letter, @Nullable Object token, double priority) {
    post(partner, new Partner.Waiting(letter, token, priority, arrivals));
  }

  void post(Partner partner, Partner.Waiting message) {
    Letter letter = message.letter();
    arrivals = Math.max(arrivals, message.number() + 1);
    partner.inbox.add(message);
    partner.waitingBytes += letter.weight();
    bytes += letter.weight();
    if (!partner.scheduled) {
      schedule(partner);
    }
  }

  /** Lets its next message, if it has one, take its turn. */
  void schedule(Partner partner) {
    partner.scheduled = !partner.inbox.isEmpty();
    if (partner.scheduled) {
      ready.add(partner);
    }
  }

  boolean hasReady() {
    return !ready.isEmpty();
  }

  /** The partner whose message is next, of those whose environment is free. */
  @Nullable Partner next() {
    while (ready.poll() instanceof Partner partner) {
      if (!(partner.environment instanceof Environment it) || !it.world.isBusy()) {
        return partner;
      }
      it.queued.add(partner);
    }
    return null;
  }

  Partner.Waiting take(Partner partner) {
    Partner.Waiting message = partner.inbox.remove();
    partner.waitingBytes -= message.letter().weight();
    bytes -= message.letter().weight();
    return message;
  }

  void remember(Partner partner, Letter letter, boolean sent) {
    bytes += partner.remember(letter, sent);
  }

  /** Brings the total up to date for one environment, and says whether that has grown. */
  boolean weigh(Environment environment) {
    long growth = environment.users == 0 ? 0 : environment.world.weight() - environment.bytes;
    environment.bytes += growth;
    bytes += growth;
    return growth > 0;
  }

  Collection<Partner> all() {
    return byName.values();
  }
}

package parley.runtime;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import parley.kernel.Durations;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Term;
import parley.runtime.ReturnAddress.ToAsker;
import parley.runtime.ReturnAddress.ToResident;
import parley.runtime.cell.Alarm;
import parley.runtime.cell.Cell;

/** Everything that a resident sends. Only its own handler uses it. */
final class Outbox implements Resident.Context {
  private final ResidentCell owner;
  private final Set<Alarm> timers = new HashSet<>();
  private long sent;
  private @Nullable Message present;
  private @Nullable Address from;
  private @Nullable ResidentCell congested;
  private @Nullable Remote jammed;

  Outbox(ResidentCell owner) {
    this.owner = owner;
  }

  static List<Term> terms(Object[] args) {
    return switch (args.length) {
      case 0 -> List.of();
      case 1 -> List.of(Term.of(args[0]));
      default -> Arrays.stream(args).map(Term::of).toList();
    };
  }

  void answering(Message message, @Nullable Address sender) {
    present = message;
    from = sender;
  }

  /** Who has sent the present message, or null if that is a thread that waits for no reply. */
  @Nullable Address origin() {
    return from;
  }

  boolean hasFilledAny() {
    return congested != null || jammed != null;
  }

  /** The fullest of the mailboxes that the last handler has filled, if there is one. */
  @Nullable ResidentCell takeCongested() {
    ResidentCell full = congested;
    if (full != null) {
      congested = null;
    }
    return full;
  }

  /** An address on the network that the last handler has filled, if there is one. */
  @Nullable Remote takeJammed() {
    Remote full = jammed;
    if (full != null) {
      jammed = null;
    }
    return full;
  }

  @Override
  public Resident self() {
    return owner;
  }

  @Override
  public Address sender() {
    Message original = Objects.requireNonNull(present);
    return from instanceof ResidentCell resident
        ? new ToResident(original, resident)
        : from != null ? from : new ToAsker(original, _ -> {});
  }

  @Override
  public boolean reply(String performative, Object... args) {
    return send(sender(), performative, args);
  }

  @Override
  public boolean send(Address to, String performative, Object... args) {
    return post(to, performative, terms(args));
  }

  boolean post(Address to, String performative, List<Term> args) {
    if (to instanceof ResidentCell resident) {
      return deliver(resident, message(resident.name(), performative, args, null));
    } else if (to instanceof ToResident back) {
      return deliver(back.resident(), message(back.name(), performative, args, back.original()));
    } else if (to instanceof Remote remote) {
      Message original = remote instanceof Remote.Origin origin ? origin.original() : null;
      if (!remote.send(message(remote.name(), performative, args, original))) {
        jammed = remote;
      }
      return true;
    }
    var asker = (ToAsker) to;
    asker.replied().accept(message(asker.name(), performative, args, asker.original()));
    return true;
  }

  private Message message(
      String to, String performative, List<Term> args, @Nullable Message original) {
    Message cause = original != null ? original : Objects.requireNonNull(present);
    long inReplyTo = original == null ? 0 : original.id();
    return new Message(
        cause.conversation(), owner.name(), to, performative, args, ++sent, inReplyTo);
  }

  private boolean deliver(ResidentCell to, Message message) {
    if (to.refuses()) {
      return false;
    }
    if (to.deliver(message, owner)
        && to != owner
        && (congested == null || to.waiting() > congested.waiting())) {
      congested = to;
    }
    return true;
  }

  @Override
  public void after(Duration delay, String performative, Object... args) {
    if (timers.size() >= Resident.OVERFLOW) {
      throw new LimitException(
          owner.name() + " has more timers than the limit of " + Limits.show(Resident.OVERFLOW));
    }
    long millis = Durations.checked(BigDecimal.valueOf(Math.max(0, delay.toMillis())));
    Message message = message(owner.name(), performative, terms(args), null);
    var timer =
        new Alarm(owner.engine.clock.after(millis)) {
          @Override
          protected Cell cell() {
            return owner;
          }

          @Override
          protected void ring() {
            timers.remove(this);
            owner.handle(message, owner);
          }
        };
    timers.add(timer);
    owner.engine.clock.set(timer);
  }

  void cancelTimers() {
    timers.forEach(owner.engine.clock::cancel);
    timers.clear();
  }
}

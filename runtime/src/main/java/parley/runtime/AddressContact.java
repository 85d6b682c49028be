package parley.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.dialogue.StepException;
import parley.kernel.Term;

/** A partner that is a resident, an agent of the network, or the sender of its name. */
final class AddressContact implements Contact, Remote.Watcher {
  final String partner;
  final @Nullable Address address;

  private final DialogueDriver driver;

  /** The way by which its latest message came, if it has no address. */
  private @Nullable Address latest;

  private @Nullable Runnable unwatch;

  /** Tells the dialogue that its resident has stopped, once that has. */
  private @Nullable Runnable stopped;

  /** Its resident, if it is known to be one of this process. */
  private @Nullable ResidentCell resident;

  private boolean heard;
  private boolean closed;

  AddressContact(DialogueDriver driver, String partner, @Nullable Address address) {
    this.driver = driver;
    this.partner = partner;
    this.address = address;
    watch(address);
  }

  private void watch(@Nullable Address way) {
    if (unwatch == null && way instanceof ResidentCell cell) {
      resident = cell;
      unwatch =
          cell.onStop(why ->
              driver.cell.submit(() -> {
                stopped = () -> driver.live.lose(partner, why);
                tellIfStopped();
              }));
    } else if (unwatch == null && way instanceof Remote remote) {
      unwatch = remote.watch(driver.cell.name(), heard, this);
    }
  }

  @Override
  public void gone(@Nullable String why) {
    driver.cell.submit(() -> hasLeft(why));
  }

  @Override
  public void replaced(String why) {
    driver.cell.submit(() -> {
      if (!closed) {
        driver.live.bounce(partner, why);
      }
    });
  }

  /** If the partner joins again, it is whoever has its name on the network then. */
  private void hasLeft(@Nullable String why) {
    stopWatching();
    heard = false;
    if (!closed) {
      driver.live.lose(partner, why);
    }
  }

  private void stopWatching() {
    if (unwatch != null) {
      unwatch.run();
      unwatch = null;
    }
  }

  @Override
  public @Nullable ResidentCell resident() {
    return resident;
  }

  private void tellIfStopped() {
    if (stopped != null && !closed && !driver.cell.engine.register.isClosed()) {
      stopped.run();
    }
  }

  /** A message has come from it. Gives the way back, if a reply must take that. */
  @Nullable Address heard(@Nullable Address origin, Resident.Context context) {
    if (!heard && origin instanceof Remote && resident == null) {
      heard = true;
      stopWatching();
      watch(origin);
    }
    if (address == null) {
      watch(origin);
      latest = context.sender();
      return latest;
    }
    return awaitsReply(origin) ? context.sender() : null;
  }

  static boolean awaitsReply(@Nullable Address from) {
    return from instanceof ReturnAddress.ToAsker
        || (from instanceof Remote.Origin origin && origin.awaitsReply());
  }

  @Override
  public void send(String performative, List<Term> args, @Nullable Address replyTo) {
    Address to =
        replyTo != null && (address == null || awaitsReply(replyTo))
            ? replyTo
            : address != null ? address : latest;
    if (to == null) {
      throw new StepException("the partner " + partner + " has no address, and has sent nothing");
    }
    driver.post(partner, to, performative, args);
  }

  /** It may have stopped before it joined again. */
  @Override
  public void want() {
    watch(address);
    if (stopped != null) {
      driver.cell.submit(this::tellIfStopped);
    }
  }

  @Override
  public void close(@Nullable String failure) {
    closed = true;
    stopWatching();
  }
}

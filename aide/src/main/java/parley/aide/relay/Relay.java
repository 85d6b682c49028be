package parley.aide.relay;

import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import parley.aide.names.Directory;
import parley.aide.trust.Credential;
import parley.aide.types.MessageType;
import parley.aide.wire.Endpoints;
import parley.aide.wire.Transport;
import parley.kernel.Term;
import parley.runtime.ThrottledLog;

/**
 * One name on the network. Any thread may use it. Only registering and {@link #awaitRoom} block.
 */
public final class Relay {
  /** The weight of the letters that can wait for a reasoner before their senders are held back. */
  public static final long ROOM = 128 << 20;

  /** The timeout of a question that waits as long as it takes. */
  public static final long FOR_EVER = -1;

  /** How long its senders may take to read their last reports. */
  private static final long LINGER_MILLIS = 1000;

  /** How many reports it waits through, so as to hear of a rejection before it leaves. */
  private static final int TAKING_LOOKS = 50;

  final Membership terms;
  final Credential credential;
  final Receiver receiver;
  final Consumer<String> log;
  final Transport transport;
  final Inbound inbound;
  final Directory directory;
  final Outbox outbox = new Outbox(this);
  final Questions questions = new Questions(this);
  final Commands commands = new Commands(this);

  /** How many {@link RollCall}s it is making. Only the event loop may use this. */
  int rollCalls;

  private volatile boolean failed;
  private final InetSocketAddress address;
  private final CompletableFuture<Long> left = new CompletableFuture<>();

  /**
   * Takes a port, and blocks for that. Nobody is heard until {@link #open}.
   *
   * @param room the weight of the letters that can wait for the receiver
   * @param outside where others reach a port
   */
  Relay(
      EventLoopGroup loops,
      Membership terms,
      Credential credential,
      Receiver receiver,
      long room,
      UnaryOperator<InetSocketAddress> outside)
      throws IOException {
    this.terms = terms;
    this.credential = credential;
    this.receiver = receiver;
    this.log = new ThrottledLog(terms.log(), credential.name() + ": ");
    this.transport = new Transport(loops, credential);
    this.inbound = new Inbound(this, room);
    InetSocketAddress wanted =
        terms.listen() != null
            ? terms.listen()
            : new InetSocketAddress(Endpoints.facing(terms.nameserver()), 0);
    this.address = outside.apply(transport.bind(wanted, inbound));
    this.directory =
        new Directory(transport, credential, terms.nameserver(), address, log, receiver::evicted);
  }

  /**
   * Takes a port and then the name, and blocks for that. Nobody is heard until {@link #open}.
   *
   * @param room the weight of the letters that can wait for the receiver
   * @throws IOException if either cannot be had
   */
  public static Relay register(
      EventLoopGroup loops, Membership terms, Credential credential, Receiver receiver, long room)
      throws IOException {
    return new Relay(loops, terms, credential, receiver, room, UnaryOperator.identity()).register();
  }

  Relay register() throws IOException {
    try {
      directory.register().join();
      return this;
    } catch (CompletionException e) {
      transport.unbind();
      throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
    }
  }

  /** Starts to listen. */
  public void open() {
    transport.open();
  }

  /** Its name. */
  public String name() {
    return credential.name();
  }

  /** The terms on which it is on the network. */
  public Membership terms() {
    return terms;
  }

  InetSocketAddress address() {
    return address;
  }

  /** Writes a line about this agent to the log, unless there have been too many of late. */
  public void log(String line) {
    log.accept(line);
  }

  /** Sends a letter, and says whether there is room for more. */
  public boolean tell(Letter letter) {
    return outbox.post(new Parcel(letter, 0, null));
  }

  /**
   * Sends a question. Exactly one answer comes, on the event loop: the receiver's, or one that
   * names the {@link Trouble}.
   *
   * @param timeout in milliseconds, or {@link #FOR_EVER}
   * @return what the question is known by
   */
  public long ask(Letter letter, long timeout, Consumer<Letter> answer) {
    long number = questions.add(letter, timeout, answer);
    outbox.post(new Parcel(letter.as(letter.type().as(MessageType.QUESTION)), number, null));
    return number;
  }

  /** Stops waiting for the answer to a question. The question itself is still delivered. */
  public void withdraw(long question) {
    questions.withdraw(question);
  }

  /** Whether more can be sent without waiting. */
  public boolean hasRoom() {
    return outbox.hasRoom();
  }

  /** Blocks until more can be sent. */
  public void awaitRoom() throws InterruptedException {
    var room = new CountDownLatch(1);
    if (holdsBack(room::countDown)) {
      room.await();
    }
  }

  /** Lets those who watch this agent know, once it leaves, that it has ended with an error. */
  public void markFailed() {
    failed = true;
  }

  /** Writes a line about this agent to the log, however many there have been. */
  public void announce(String line) {
    terms.log().accept(name() + ": " + line);
  }

  /** Gives a question an answer of this agent's own making, unless it has had one. */
  public void settle(long question, Letter answer) {
    transport.execute(() -> questions.settle(question, answer));
  }

  /** Says whether a sender must wait. If so, the action is run on the loop once it need not. */
  public boolean holdsBack(Runnable resume) {
    return outbox.holdsBack(resume);
  }

  /** Sends a term to an aide that this one is connected to. It may be lost, or overtake letters. */
  public void signal(String agent, Term signal) {
    transport.execute(() -> outbox.signal(agent, signal));
  }

  /** Runs an action on the event loop after a while. */
  public void later(Duration delay, Runnable action) {
    transport.execute(() -> transport.later(delay.toMillis(), action));
  }

  /** A future of the moment when all that it has sent is received, or has come back. */
  public CompletableFuture<Void> flushed() {
    return outbox.emptied();
  }

  /**
   * A future of the moment when all that it has told is taken, or a moment has been given to that.
   */
  public CompletableFuture<Void> taken() {
    var taken = new CompletableFuture<Void>();
    transport.execute(() -> watchTaking(TAKING_LOOKS, taken));
    return taken;
  }

  private void watchTaking(int looksLeft, CompletableFuture<Void> taken) {
    if (looksLeft == 0 || !outbox.hasUntaken()) {
      taken.complete(null);
    } else {
      transport.later(Session.LAG_MILLIS, () -> watchTaking(looksLeft - 1, taken));
    }
  }

  /**
   * Gives up the name and the port. What is not yet received comes back, and so does every letter
   * that the receiver has not settled, to its own sender. The future gives the number of those.
   */
  public CompletableFuture<Long> leave() {
    transport.execute(() -> {
      if (inbound.isLeaving()) {
        return;
      }
      directory.leave(failed);
      transport.unbind();
      outbox.close();
      questions.close();
      var untaken = new AtomicLong();
      Runnable end =
          () -> {
            inbound.close();
            transport.hangUp();
            left.complete(untaken.get());
          };
      transport.later(LINGER_MILLIS, end);
      untaken.set(inbound.leave(() -> transport.execute(end)));
    });
    return left.copy();
  }
}

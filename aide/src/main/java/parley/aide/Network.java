package parley.aide;

import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.aide.relay.Membership;
import parley.aide.relay.Receiver;
import parley.aide.relay.Relay;
import parley.aide.trust.Credential;
import parley.aide.trust.Names;
import parley.aide.trust.Owner;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.aide.wire.Endpoints;
import parley.aide.wire.Transport;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.runtime.Address;
import parley.runtime.Resident;
import parley.runtime.cell.Scheduler;

/**
 * The agents of one nameserver, as this process reaches them. Set it up on one thread, before
 * anything joins; then any thread may use it.
 *
 * {@snippet :
 * try (var network = Network.at("localhost:7400"); var parley = new Parley()) {
 *   Address bob = network.address("bob");
 *   network.join(parley.resident("ann", (message, context) -> context.send(bob, "thanks")));
 * }
 * }
 */
public final class Network implements AutoCloseable {
  private final InetSocketAddress nameserver;
  private final EventLoopGroup loops = Transport.loops(Runtime.getRuntime().availableProcessors());
  private final Map<String, Credential> credentials = new LinkedHashMap<>();
  private final Map<String, Member> members = new ConcurrentHashMap<>();
  private final Set<Relay> relays = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Void> hurried = new CompletableFuture<>();
  private Consumer<String> log =
      line -> System.getLogger("parley").log(System.Logger.Level.WARNING, line);
  private Lattice lattice = Lattice.BUILT_IN;
  private Duration patience = Membership.PATIENCE;
  private @Nullable InetSocketAddress listen;
  private @Nullable Owner owner;
  private volatile boolean closed;

  private Network(InetSocketAddress nameserver) {
    this.nameserver = nameserver;
  }

  /**
   * The network of the nameserver at {@code HOST:PORT}. Nothing connects until an agent joins.
   *
   * @throws BadInputException if that is no address
   */
  public static Network at(String nameserver) {
    return new Network(Endpoints.parse(nameserver));
  }

  /** Adds the credential for one name. With none, names come from the key of the owner. */
  public Network credential(Credential credential) {
    credentials.put(credential.name(), credential);
    return this;
  }

  /** Takes names from this owner's key, rather than from {@link Owner#thisUser}. */
  public Network owner(Owner keyHolder) {
    owner = keyHolder;
    return this;
  }

  /**
   * Sets how long a message waits for a receiver that cannot be reached: 20 seconds, unless set.
   */
  public Network patience(Duration wait) {
    if (wait.compareTo(Duration.ofSeconds(1)) < 0) {
      throw new KindException(
          "the wait must be at least 1s, as reaching an agent can take that long");
    }
    patience = Duration.ofMillis(millis(wait));
    return this;
  }

  /** Listens here, rather than on a free port of the address that faces the nameserver. */
  public Network listenOn(InetSocketAddress address) {
    listen = address;
    return this;
  }

  /**
   * Declares a type of message, as {@code NAME=PARENT} or {@code NAME=PARENT:RESPONSE,...}.
   *
   * @throws KindException if the declaration is malformed
   */
  public Network declare(String type) {
    lattice = lattice.declare(type);
    return this;
  }

  /** Takes each line about trouble on the network, from any thread. */
  public Network log(Consumer<String> lines) {
    log = lines;
    return this;
  }

  /** The name of its first credential, if it has any. */
  public Optional<String> credentialName() {
    return credentials.keySet().stream().findFirst();
  }

  /**
   * Registers a resident under its name, until it stops. It then gets messages from the network as
   * it gets any other, and can send to the addresses that this object gives.
   *
   * @throws IOException if the nameserver cannot be reached, or refuses the name
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Leaving reports its own troubles to the log.
  public void join(Resident resident) throws IOException {
    var member = new Member(resident);
    Relay relay = register(resident.name(), member, Member.ROOM);
    member.attach(relay);
    members.put(resident.name(), member);
    relay.open();
    resident.onStop(failure -> {
      if (failure != null) {
        relay.markFailed();
      }
      leave(relay).thenRun(() -> members.remove(resident.name(), member));
    });
  }

  /** Where a resident tells another agent something. */
  public Address address(String agent) {
    return address(agent, "tell");
  }

  /** The same, for messages of one type, such as {@code retraction}. */
  public Address address(String agent, String type) {
    return new Outward(this, agent, lattice.sentAs(type, MessageType.TELL), Relay.FOR_EVER);
  }

  /**
   * Where a resident asks another agent something. One reply comes: the answer, or why there is
   * none.
   */
  public Address question(String agent, Duration timeout) {
    return question(agent, "question", timeout);
  }

  /** The same, for questions of one type, such as {@code rfp}. */
  public Address question(String agent, String type, Duration timeout) {
    return new Outward(this, agent, lattice.sentAs(type, MessageType.QUESTION), millis(timeout));
  }

  /** A time that is too long to matter is the longest that there is. */
  private static long millis(Duration time) {
    return Math.clamp(TimeUnit.MILLISECONDS.convert(time), 0, Limits.DURATION);
  }

  boolean hasJoined(String name) {
    return members.containsKey(name);
  }

  Member member(String name) {
    Member member = members.get(name);
    if (member == null) {
      throw new IllegalStateException("the resident " + name + " has not joined this network");
    }
    return member;
  }

  /**
   * Registers a name under which scenes reach other agents.
   *
   * @throws IOException if the nameserver cannot be reached, or refuses the name
   */
  public Embassy embassy(String name) throws IOException {
    return new Embassy(this, name);
  }

  Relay register(String typed, Receiver receiver, long room) throws IOException {
    Scheduler.checkMayBlock("joining a network");
    if (closed) {
      throw new IllegalStateException("this network is closed");
    }
    var terms = new Membership(nameserver, listen, patience, lattice, log);
    Relay relay = Relay.register(loops, terms, credentialOf(Names.forAgent(typed)), receiver, room);
    relays.add(relay);
    return relay;
  }

  private synchronized Credential credentialOf(String name) {
    if (credentials.get(name) instanceof Credential own) {
      return own;
    } else if (owner == null && !credentials.isEmpty()) {
      throw new BadInputException(
          null,
          "the credential is for "
              + Notation.commas(credentials.keySet())
              + ", and is no good for "
              + name,
          "the nameserver's owner issues one with: parley credential " + name);
    } else if (owner == null) {
      owner = Owner.thisUser();
    }
    return owner.credential(name);
  }

  /** Gives a name up, once all that was sent under it is received or has come back. */
  CompletableFuture<Void> leave(Relay relay) {
    return relay
        .flushed()
        .thenCompose(_ -> relay.taken())
        .applyToEither(hurried, _ -> relay)
        .thenCompose(Relay::leave)
        .thenAccept(unread -> {
          if (relays.remove(relay) && unread > 0) {
            relay.announce("leaves " + Notation.count(unread, "message") + " unread");
          }
        });
  }

  /** Makes every agent that is leaving, or will, give up on what it has sent after a while. */
  public void hurry(Duration time) {
    hurried.completeOnTimeout(null, time.toMillis(), TimeUnit.MILLISECONDS);
  }

  /**
   * Waits until all that its agents have sent is received or has come back, and gives up their
   * names.
   */
  @Override
  public void close() {
    Scheduler.checkMayBlock("close()");
    closed = true;
    relays.stream().map(this::leave).toList().forEach(CompletableFuture::join);
    loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}

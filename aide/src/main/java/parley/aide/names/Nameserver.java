package parley.aide.names;

import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.aide.trust.Credential;
import parley.aide.trust.Names;
import parley.aide.trust.Owner;
import parley.aide.trust.Secret;
import parley.aide.wire.Doorman;
import parley.aide.wire.Endpoints;
import parley.aide.wire.Transport;
import parley.aide.wire.Wire;
import parley.kernel.KindException;
import parley.kernel.Term;
import parley.runtime.ThrottledLog;

/**
 * Keeps the address of each agent for as long as that agent's connection lives. It stores nothing:
 * after a restart the agents register again.
 */
public final class Nameserver implements AutoCloseable {
  /** How long an agent, or the nameserver, may be silent before the other takes it for dead. */
  static final Duration SILENCE = Duration.ofSeconds(30);

  /** How long after its start it keeps every name for an agent that had it before. */
  private static final long GRACE_MILLIS = 4 * Directory.REDIAL_MILLIS;

  private static final int REQUEST_BYTES = 1024;

  /** Of how many names it remembers how they were given up. */
  private static final int DEPARTURES = 100_000;

  private final Owner owner;
  private final Consumer<String> log;
  private final EventLoopGroup loops = Transport.loops(1);
  private final Transport transport;
  private final InetSocketAddress address;
  private final Map<String, Client> agents = new TreeMap<>();

  private final SequencedMap<String, Departure> departed = new LinkedHashMap<>();

  /** How many agents have registered so far. It serves as a clock. */
  private long registrations;

  private record Departure(Fate fate, long registrations) {}

  /** The requests that wait for the grace to end. */
  private @Nullable List<Runnable> deferred;

  /**
   * Starts to listen. Port 0 takes any that is free.
   *
   * @param log takes a line for each caller that is turned away
   * @throws IOException if the port is taken
   */
  public Nameserver(InetSocketAddress wanted, Owner owner, Consumer<String> log)
      throws IOException {
    this.owner = owner;
    this.log = new ThrottledLog(log, "");
    this.transport = new Transport(loops, owner.credential(Names.NAMESERVER));
    this.deferred = wanted.getPort() == 0 ? null : new ArrayList<>();
    try {
      this.address = transport.bind(wanted, new Door());
    } catch (IOException e) {
      close();
      throw e;
    }
    transport.execute(() -> transport.later(GRACE_MILLIS, this::endGrace));
    transport.open();
  }

  /** Where it listens, as {@code HOST:PORT}. */
  public String address() {
    return Endpoints.show(address);
  }

  private void endGrace() {
    List<Runnable> waiting = deferred;
    deferred = null;
    if (waiting != null) {
      waiting.forEach(Runnable::run);
    }
  }

  @Override
  public void close() {
    loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private final class Door implements Doorman.Host {
    @Override
    public Secret secretOf(String caller) {
      return owner.credential(caller).login();
    }

    @Override
    public String door() {
      return Names.NAMESERVER;
    }

    @Override
    public void admit(String caller, Wire wire) {
      wire.serve(new Client(owner.credential(caller), wire), REQUEST_BYTES, SILENCE);
      wire.readOnlyWhileClear();
    }

    @Override
    public void turnedAway(String notice) {
      log.accept(notice);
    }
  }

  private final class Client implements Wire.Listener {
    private final Credential credential;
    private final Wire wire;
    private @Nullable InetSocketAddress listens;

    /** Tells one process that has this name from another. */
    private long life;

    /** The count of registrations with its own. */
    private long since;

    private boolean gone;
    private Fate.Kind ending = Fate.Kind.LOST;

    Client(Credential credential, Wire wire) {
      this.credential = credential;
      this.wire = wire;
    }

    @Override
    public void heard(String remark, List<Term> args) {
      switch (remark) {
        case "register" -> {
          listens = Endpoints.of(args.get(0), args.get(1));
          life = args.get(2).asLong();
          if (args.get(3).asBoolean()) {
            register();
          } else {
            afterGrace(this::register);
          }
        }
        case "find" -> {
          String name = args.getFirst().asText();
          afterGrace(() -> find(name));
        }
        case "fate" -> {
          String name = args.getFirst().asText();
          afterGrace(() -> tellFate(name));
        }
        case "leave" -> ending = args.getFirst().asBoolean() ? Fate.Kind.FAILED : Fate.Kind.ENDED;
        case "list" -> afterGrace(() -> wire.say("agents", agents.keySet()));
        default -> throw new KindException("the nameserver takes no " + remark);
      }
    }

    private void afterGrace(Runnable request) {
      if (deferred == null) {
        request.run();
      } else {
        deferred.add(request);
      }
    }

    private void register() {
      Client holder = agents.get(credential.name());
      if (holder != null && holder.life != life) {
        wire.say("taken");
      } else if (!gone) {
        agents.put(credential.name(), this);
        since = ++registrations;
        wire.say("registered");
      }
    }

    private void find(String name) {
      if (!(agents.get(name) instanceof Client agent
          && agent.listens instanceof InetSocketAddress at)) {
        wire.say("absent", "no agent of that name is registered");
      } else if (Endpoints.isLocal(at) && !wire.isFromThisMachine()) {
        wire.say(
            "absent",
            "it listens on loopback, on another machine; start it with the nameserver's outer address");
      } else {
        Secret ticket = agent.credential.ticketOf(credential.name());
        wire.say(
            "found",
            Endpoints.hostOf(at),
            at.getPort(),
            ticket.under(credential.padFor(name)).reveal());
      }
    }

    private void tellFate(String name) {
      Fate fate =
          agents.get(name) instanceof Client agent
              ? new Fate(Fate.Kind.HERE, agent.life)
              : departed.get(name) instanceof Departure it && it.registrations >= since
                  ? it.fate
                  : new Fate(Fate.Kind.UNKNOWN, 0);
      wire.say("fate", fate.kind().name(), fate.life());
    }

    @Override
    public void closed(String why) {
      gone = true;
      if (agents.remove(credential.name(), this)) {
        departed.putLast(credential.name(), new Departure(new Fate(ending, life), registrations));
        if (departed.size() > DEPARTURES) {
          departed.pollFirstEntry();
        }
      }
    }
  }
}

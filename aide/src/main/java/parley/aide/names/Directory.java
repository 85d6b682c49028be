package parley.aide.names;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.aide.trust.Credential;
import parley.aide.trust.Names;
import parley.aide.trust.Secret;
import parley.aide.wire.Caller;
import parley.aide.wire.Endpoints;
import parley.aide.wire.Transport;
import parley.aide.wire.Wire;
import parley.kernel.Term;

/**
 * An agent's line to the nameserver. It holds the agent's name, takes it again when the nameserver
 * comes back, and remembers the addresses that it has learnt. Only the event loop may use it.
 */
public final class Directory {
  /** What a look-up gives. */
  public sealed interface Whereabouts {}

  /** Where an agent listens, and the secret with which to call it. */
  public record Found(InetSocketAddress address, Secret ticket) implements Whereabouts {}

  /** Why that is not known. */
  public record Absent(String why) implements Whereabouts {}

  static final long REDIAL_MILLIS = 200;

  /** How long a nameserver that is starting too may take. */
  private static final Duration START = Duration.ofSeconds(5);

  /** How often a name is asked for, because an agent that was just killed may still hold it. */
  private static final int CLAIMS = 5;

  private static final int REMEMBERED = 100_000;

  private record Request(Consumer<List<Term>> replied, Consumer<String> failed) {}

  private final Transport transport;
  private final Credential credential;
  private final InetSocketAddress nameserver;
  private final InetSocketAddress own;
  private final Consumer<String> log;
  private final Consumer<String> evicted;
  private final long life = ThreadLocalRandom.current().nextLong();
  private final long started = System.nanoTime();
  private final CompletableFuture<Void> registered = new CompletableFuture<>();
  private final SequencedMap<String, Found> addresses = new LinkedHashMap<>();
  private final Queue<Request> requests = new ArrayDeque<>();
  private @Nullable Wire wire;
  private boolean ready;
  private boolean closed;
  private int claims;

  /** Takes what to do, with the reason, if the name is lost for good after it was registered. */
  public Directory(
      Transport transport,
      Credential credential,
      InetSocketAddress nameserver,
      InetSocketAddress own,
      Consumer<String> log,
      Consumer<String> evicted) {
    this.transport = transport;
    this.credential = credential;
    this.nameserver = nameserver;
    this.own = own;
    this.log = log;
    this.evicted = evicted;
  }

  /** Claims the name. Any thread may call. The future fails with an {@link IOException}. */
  public CompletableFuture<Void> register() {
    transport.execute(this::dial);
    return registered;
  }

  private void dial() {
    if (!closed) {
      transport.dial(
          new Caller.Callee(Names.NAMESERVER, nameserver, credential.login(), Names.NAMESERVER),
          new Line());
    }
  }

  private String server() {
    return "the nameserver at " + Endpoints.show(nameserver);
  }

  private void giveUp(String why) {
    close();
    if (!registered.completeExceptionally(new IOException(why))) {
      evicted.accept(why);
    }
  }

  private final class Line implements Caller.Outcome, Wire.Listener {
    @Override
    public void connected(Wire connected) {
      wire = connected;
      connected.serve(this, Integer.MAX_VALUE, Nameserver.SILENCE);
      claims = 0;
      claim();
    }

    private void claim() {
      if (closed) {
        close();
      } else if (wire != null) {
        wire.say("register", Endpoints.hostOf(own), own.getPort(), life, registered.isDone());
      }
    }

    @Override
    public void failed(Caller.Failure kind, String why) {
      if (registered.isDone()) {
        transport.later(REDIAL_MILLIS, Directory.this::dial);
      } else if (kind == Caller.Failure.DENIED) {
        giveUp(
            "cannot register with "
                + server()
                + ": "
                + why
                + "\n  hint: its owner issues one with: parley credential "
                + credential.name());
      } else if (System.nanoTime() - started > START.toNanos()) {
        giveUp(
            "cannot reach "
                + server()
                + ": "
                + why
                + "\n  hint: start one with: parley nameserver --port "
                + nameserver.getPort());
      } else {
        transport.later(REDIAL_MILLIS, Directory.this::dial);
      }
    }

    @Override
    public void heard(String remark, List<Term> args) {
      if (remark.equals("registered")) {
        ready = true;
        if (!registered.complete(null)) {
          log.accept("registered again with " + server());
        }
      } else if (remark.equals("taken")) {
        if (++claims < CLAIMS) {
          transport.later(REDIAL_MILLIS, this::claim);
        } else {
          giveUp("the name " + credential.name() + " is taken by a live agent");
        }
      } else if (requests.peek() instanceof Request request) {
        if (remark.equals("absent")) {
          request.failed.accept(args.getFirst().asText());
        } else {
          request.replied.accept(args);
        }
        requests.poll();
      }
    }

    @Override
    public void closed(String why) {
      if (ready) {
        log.accept("lost " + server() + ", and keeps trying: " + why);
      }
      drop();
      failed(Caller.Failure.BROKEN, why);
    }
  }

  private void drop() {
    wire = null;
    ready = false;
    while (requests.poll() instanceof Request request) {
      request.failed.accept(server() + " cannot be reached");
    }
  }

  private void request(Request request, String remark, Object... args) {
    if (ready && wire != null) {
      requests.add(request);
      wire.say(remark, args);
    } else {
      transport.execute(() -> request.failed.accept(server() + " cannot be reached"));
    }
  }

  /** Asks the nameserver where an agent is. The result comes later. */
  public void find(String name, Consumer<Whereabouts> result) {
    Consumer<List<Term>> replied =
        args -> {
          Secret ticket = Secret.parse(args.get(2).asText()).under(credential.padFor(name));
          var found = new Found(Endpoints.of(args.get(0), args.get(1)), ticket);
          remember(name, found);
          result.accept(found);
        };
    request(new Request(replied, why -> result.accept(new Absent(why))), "find", name);
  }

  /** Asks the nameserver what has become of an agent. The result is null if it cannot be asked. */
  public void fate(String name, Consumer<@Nullable Fate> result) {
    Consumer<List<Term>> replied =
        args ->
            result.accept(new Fate(Fate.Kind.valueOf(args.get(0).asText()), args.get(1).asLong()));
    request(new Request(replied, _ -> result.accept(null)), "fate", name);
  }

  /** Asks the nameserver for the list of the names. */
  public void list(Consumer<Term> names, Consumer<String> failed) {
    request(new Request(args -> names.accept(args.getFirst()), failed), "list");
  }

  /** Whether the nameserver can be asked now. */
  public boolean isReachable() {
    return ready;
  }

  /** The addresses that it remembers. */
  public Map<String, Found> remembered() {
    return Collections.unmodifiableMap(addresses);
  }

  /** Replaces what it remembers of an agent. */
  public void remember(String name, Found found) {
    addresses.putLast(name, found);
    if (addresses.size() > REMEMBERED) {
      addresses.pollFirstEntry();
    }
  }

  /** Forgets the address of an agent. */
  public void forget(String name) {
    addresses.remove(name);
  }

  /** Gives the name up, and says whether that is after an error. */
  public void leave(boolean failed) {
    if (ready && wire != null) {
      wire.say("leave", failed);
    }
    close();
  }

  private void close() {
    closed = true;
    if (wire != null) {
      wire.close();
    }
    drop();
  }
}

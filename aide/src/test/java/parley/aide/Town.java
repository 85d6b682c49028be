package parley.aide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import parley.aide.names.Nameserver;
import parley.aide.syntax.Syntax;
import parley.aide.trust.Owner;
import parley.aide.wire.Endpoints;

/** A nameserver on a free port, and whatever a test puts on its network. */
public final class Town implements AutoCloseable {
  public final Owner owner;
  public final BlockingQueue<String> log = new LinkedBlockingQueue<>();
  private final Path home;
  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private Nameserver server;
  private final String address;

  public Town() {
    this(InetAddress.getLoopbackAddress());
  }

  public Town(InetAddress host) {
    try {
      home = Files.createTempDirectory("parley");
      owner = new Owner(home);
      server = new Nameserver(new InetSocketAddress(host, 0), owner, log::add);
      address = server.address();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String address() {
    return address;
  }

  public Path file(String name, String text) throws IOException {
    return Files.writeString(home.resolve(name), text);
  }

  public Path path(String name) {
    return home.resolve(name);
  }

  public void stopNameserver() {
    server.close();
  }

  public void restartNameserver() throws IOException {
    server = new Nameserver(Endpoints.parse(address), owner, log::add);
  }

  public <T extends AutoCloseable> T keep(T thing) {
    open.push(thing);
    return thing;
  }

  public Network network() {
    Network network = keep(Network.at(address).owner(owner).log(log::add));
    open.push(() -> network.hurry(Duration.ZERO));
    return network;
  }

  /** An agent whose reasoner is the test, in the syntax of lines. */
  public Puppet agent(String name) throws IOException {
    return agent(name, "lines", network());
  }

  public Puppet agent(String name, String syntax) throws IOException {
    return agent(name, syntax, network());
  }

  public Puppet agent(String name, String syntax, Network network) throws IOException {
    return keep(
        new Puppet(
            new Aide(network, name, Syntax.named(syntax, false), Set.of("dev")),
            syntax.equals("standard") ? '\0' : '\n'));
  }

  /** Runs a real program, and gives its exit status. The agent {@code dev} is its developer. */
  public Future<Integer> program(String name, Syntax syntax, String... command) throws IOException {
    var aide = new Aide(network(), name, syntax, Set.of("dev"));
    var status =
        new FutureTask<>(
            () -> aide.run(List.of(command), line -> log.add(name + " prints " + line)));
    Thread thread = Thread.ofPlatform().start(status);
    open.push(() -> {
      aide.stop();
      thread.join();
    });
    return status;
  }

  /** Waits for a line of the log that has some text, and drops those before it. */
  public String logged(String text) throws InterruptedException {
    while (true) {
      String line = log.poll(30, TimeUnit.SECONDS);
      assertThat(line).as("a line with %s", text).isNotNull();
      if (line.contains(text)) {
        return line;
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (AutoCloseable each : open) {
      try {
        each.close();
      } catch (Exception e) {
        throw new IOException(e);
      }
    }
    server.close();
    try (var files = Files.list(home)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(home);
  }
}

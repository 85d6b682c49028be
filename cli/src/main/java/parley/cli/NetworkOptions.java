package parley.cli;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import parley.aide.Network;
import parley.aide.trust.Credential;
import parley.aide.wire.Endpoints;
import parley.kernel.BadInputException;
import picocli.CommandLine.Model.OptionSpec;

/** The options that put a command on the network. */
final class NetworkOptions {
  final OptionSpec nameserver;
  final OptionSpec name;
  private final OptionSpec credential;
  private final OptionSpec listen;
  private final OptionSpec patience;

  NetworkOptions(Usage usage, String nameHelp) {
    nameserver = usage.single("--nameserver", "HOST:PORT", "Where the nameserver is.");
    name = usage.single("--name", "NAME", nameHelp);
    credential =
        usage.single(
            "--credential",
            "FILE",
            "What the nameserver's owner has issued for that name; or set PARLEY_CREDENTIAL. The owner needs none.");
    listen =
        usage.single(
            "--listen",
            "HOST[:PORT]",
            "Where other agents reach this one. By default, a free port of the address that faces the nameserver.");
    patience =
        usage.single(
            "--wait",
            "DURATION",
            "How long a message waits for an agent that cannot be reached (20s).");
  }

  List<OptionSpec> all() {
    return List.of(nameserver, name, credential, listen, patience);
  }

  /** The network, on which nothing has been done yet. */
  Network network(Console console) {
    if (!(nameserver.getValue() instanceof String address)) {
      throw new BadInputException(
          null,
          "--nameserver HOST:PORT is needed to reach other agents",
          "start one with: parley nameserver");
    }
    Network network = Network.at(address).log(console::say);
    String file =
        credential.getValue() instanceof String given ? given : System.getenv("PARLEY_CREDENTIAL");
    if (file != null && !file.isEmpty()) {
      network.credential(Credential.read(Path.of(file)));
    }
    if (listen.getValue() instanceof String where) {
      InetSocketAddress own =
          where.matches("([^:]+|\\[.*]):[0-9]+")
              ? Endpoints.parse(where)
              : new InetSocketAddress(Endpoints.host(where), 0);
      if (own.getAddress().isAnyLocalAddress()) {
        throw new BadInputException(
            null,
            "--listen takes the one address at which others reach this agent, not " + where,
            null);
      }
      network.listenOn(own);
    }
    if (Setting.given(patience) instanceof Setting wait) {
      network.patience(Duration.ofMillis(wait.millis("duration")));
    }
    return network;
  }

  /** The name that is given, or else the credential's. */
  Optional<String> name(Network network) {
    return name.getValue() instanceof String given ? Optional.of(given) : network.credentialName();
  }

  /** Where a server is told to listen: by default on loopback, at its usual port. */
  static InetSocketAddress address(OptionSpec host, OptionSpec port, int usualPort) {
    return new InetSocketAddress(
        host.getValue() instanceof String given
            ? Endpoints.host(given)
            : InetAddress.getLoopbackAddress(),
        Setting.given(port) instanceof Setting given
            ? (int) given.whole(0, Endpoints.PORTS)
            : usualPort);
  }
}

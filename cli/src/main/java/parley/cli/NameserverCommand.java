package parley.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import parley.aide.names.Nameserver;
import parley.aide.trust.Owner;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code parley nameserver}: lets agents find each other, until it is stopped. */
final class NameserverCommand implements Callable<Integer> {
  private static final int PORT = 7400;

  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "nameserver",
          "Let agents find each other. Prints where it listens, and runs until it is stopped.",
          "Its owner's key is made on first use, in ~/.parley or $PARLEY_HOME.",
          "",
          "Examples:",
          "  parley nameserver --port 7400",
          "  parley nameserver --host 0.0.0.0");
  private final OptionSpec port =
      usage.single("--port", "N", "The port (" + PORT + "). 0 takes any that is free.");
  private final OptionSpec host =
      usage.single("--host", "ADDRESS", "Listen here, with TLS, rather than on loopback alone.");

  NameserverCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    var address = NetworkOptions.address(host, port, PORT);
    var stopped = new CountDownLatch(1);
    try (var _ = new Signals(stopped::countDown, Duration.ofSeconds(2));
        var server = new Nameserver(address, Owner.thisUser(), console::say)) {
      console.line(server.address());
      console.flush();
      stopped.await();
    }
    return ExitStatus.OK;
  }
}

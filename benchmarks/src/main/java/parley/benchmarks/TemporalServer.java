package parley.benchmarks;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Temporal's development server on loopback and a SQLite file, with full sync. */
final class TemporalServer {
  private static final String HOST = "127.0.0.1";
  private static final String COMMAND =
      "temporal server start-dev --headless --disable-config-file --log-level error"
          + " --sqlite-pragma journal_mode=WAL --sqlite-pragma synchronous=FULL";

  /** Tasks go straight to the worker where they can, and no rate limit is within reach. */
  private static final List<String> SETTINGS =
      List.of(
          "frontend.enableServerVersionCheck=false",
          "system.enableActivityEagerExecution=true",
          "system.enableEagerWorkflowStart=true",
          "history.transferProcessorMaxPollRPS=10000",
          "matching.numTaskqueueReadPartitions=1",
          "matching.numTaskqueueWritePartitions=1",
          "frontend.namespaceRPS=100000",
          "frontend.rps=100000",
          "history.rps=100000",
          "matching.rps=100000",
          "frontend.persistenceMaxQPS=100000",
          "history.persistenceMaxQPS=100000",
          "matching.persistenceMaxQPS=100000");

  private TemporalServer() {}

  static boolean isInstalled() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "temporal")));
  }

  /** Gives its host and port, once it is ready. */
  static String start(Scratch scratch) throws IOException {
    String port = Integer.toString(freePort());
    String file = scratch.folder.resolve("temporal.db").toString();
    var command = new ArrayList<>(List.of(COMMAND.split(" ")));
    command.addAll(List.of("--ip", HOST, "--port", port, "--db-filename", file));
    SETTINGS.forEach(it -> command.addAll(List.of("--dynamic-config-value", it)));
    var builder = new ProcessBuilder(command);
    builder.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "1");
    Scratch.require(
        scratch.start(builder).inputReader().lines().anyMatch(it -> it.endsWith(":" + port)),
        "temporal has not started");
    return HOST + ":" + port;
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}

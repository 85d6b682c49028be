package parley.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A temporary folder and the servers that write in it. Both go when it closes or the JVM exits. */
final class Scratch implements AutoCloseable {
  final Path folder;

  private final List<Process> servers = new ArrayList<>();

  /** On the disk of the checkout, as the system's temporary folder may be in memory. */
  Scratch() throws IOException {
    this(Path.of("benchmarks/target"));
  }

  Scratch(Path parent) throws IOException {
    folder = Files.createTempDirectory(parent, "parley-scratch");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Throws if a result is wrong. {@link Sampling#check} would halt, and leave all this behind. */
  static void require(boolean right, Object what) {
    if (!right) {
      throw new IllegalStateException(String.valueOf(what));
    }
  }

  synchronized Process start(ProcessBuilder server) throws IOException {
    servers.add(server.redirectError(Redirect.INHERIT).start());
    return servers.getLast();
  }

  synchronized void stopServers() {
    for (Process server : servers) {
      server.destroy();
      server.onExit().completeOnTimeout(server, 30, TimeUnit.SECONDS).join();
      server.destroyForcibly().onExit().join();
    }
    servers.clear();
  }

  @Override
  public synchronized void close() {
    stopServers();
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

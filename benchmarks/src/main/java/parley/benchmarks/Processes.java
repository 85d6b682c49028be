package parley.benchmarks;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** The other processes of one measurement. They end with it. */
final class Processes implements AutoCloseable {
  private final Deque<Process> started = new ArrayDeque<>();

  Process start(List<String> command) throws IOException {
    started.push(
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start());
    return started.element();
  }

  /** Starts one that prints a line when it is ready, and gives that line. */
  String await(List<String> command) throws IOException {
    return Objects.requireNonNull(start(command).inputReader().readLine());
  }

  @Override
  public void close() {
    for (Process process : started) {
      process.destroy();
      process.onExit().join();
    }
  }
}

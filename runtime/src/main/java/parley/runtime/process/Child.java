package parley.runtime.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;

/** A shell command that is running. Its standard error is always drained, and its end is kept. */
public final class Child {
  /** How it ended, and the last lines of its standard error. */
  public record Exit(int code, boolean killed, List<String> lastErrors) {}

  private static final int KEPT_LINES = 12;
  private static final int LINE_BYTES = 300;

  /** How long it may take to leave by itself. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final Watchdog watchdog;
  private final Process process;
  private final Thread drain;
  private final ArrayDeque<String> lastErrors = new ArrayDeque<>();
  private volatile boolean killed;

  /** Starts a command in a folder. Each line of its standard error goes to {@code errors}. */
  public Child(String command, Path folder, Consumer<String> errors) throws IOException {
    this(List.of("/bin/sh", "-c", command), folder, errors);
  }

  /**
   * Starts a program with its arguments. With no {@code errors}, it shares Parley's standard error.
   */
  public Child(List<String> command, Path folder, @Nullable Consumer<String> errors)
      throws IOException {
    String mark = "PARLEY_CHILD_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    var builder = new ProcessBuilder(Watchdog.inOwnGroup(command.toArray(String[]::new)));
    builder.redirectError(
        errors == null ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
    builder.directory(folder.toAbsolutePath().toFile());
    builder.environment().keySet().removeAll(Secrets.NAMES);
    builder.environment().put(mark, "1");
    watchdog = new Watchdog(mark);
    try {
      process = builder.start();
      watchdog.watch(process);
    } catch (IOException e) {
      release();
      throw e;
    }
    drain =
        Thread.ofPlatform()
            .name("parley-stderr")
            .daemon()
            .start(() -> drain(Objects.requireNonNullElse(errors, _ -> {})));
  }

  private void drain(Consumer<String> errors) {
    var lines = new Lines(process.getErrorStream(), LINE_BYTES);
    while (lines.advance()) {
      String line = lines.text(LINE_BYTES).stripTrailing();
      if (!line.isEmpty()) {
        line = Notation.printable(line.replace('\t', ' '));
        keep(line);
        errors.accept(line);
      }
    }
  }

  private synchronized void keep(String line) {
    if (lastErrors.size() == KEPT_LINES) {
      lastErrors.remove();
    }
    lastErrors.add(line);
  }

  public OutputStream input() {
    return process.getOutputStream();
  }

  public InputStream output() {
    return process.getInputStream();
  }

  /** Whether a word names a program that can be started: a path, or a name on the PATH. */
  public static boolean isProgram(String word) {
    return word.contains("/")
        ? Files.isExecutable(Path.of(word)) && !Files.isDirectory(Path.of(word))
        : !word.isEmpty() && Watchdog.onPath(word);
  }

  /** Waits for it to exit, and gives its status. */
  public int awaitExit() throws InterruptedException {
    return process.waitFor();
  }

  /** Waits for at most so long, and says whether it has exited. */
  public boolean exitsWithin(Duration time) throws InterruptedException {
    return process.waitFor(time);
  }

  /**
   * Closes its input and gives it a moment to leave. Then ends it, and whatever it has started,
   * which closes its output. Any thread may call this, any number of times.
   */
  public Exit stop() {
    closeInput();
    try {
      if (!process.waitFor(GRACE)) {
        killed = true;
      }
      release();
      process.toHandle().destroyForcibly();
      drain.join(GRACE);
      process.waitFor();
    } catch (InterruptedException e) {
      release();
      Thread.currentThread().interrupt();
    }
    synchronized (this) {
      return new Exit(
          process.isAlive() ? -1 : process.exitValue(), killed, List.copyOf(lastErrors));
    }
  }

  /**
   * Closes its input, without waiting: closing flushes, which blocks while a child does not read.
   */
  public void closeInput() {
    Thread.ofPlatform().name("parley-stdin").daemon().start(this::flushAndClose);
  }

  private void flushAndClose() {
    try {
      input().close();
    } catch (IOException gone) {
      // It has stopped reading, which is all that closing was to bring about.
    }
  }

  private void release() {
    try {
      watchdog.release();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

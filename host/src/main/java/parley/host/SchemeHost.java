package parley.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Source;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Host;

/** The files, streams and clock of this process, for a Scheme program that its user runs. */
public final class SchemeHost implements Host, AutoCloseable {
  private final Supplier<@Nullable String> input;
  private final List<String> commandLine;
  private final Map<Integer, Writer> devices = new HashMap<>();
  private int lastDevice = ERROR;

  /**
   * Makes one.
   *
   * @param input gives each line of standard input, without its end, and then null
   * @param commandLine the program's file, which libraries are looked for beside, and its arguments
   */
  public SchemeHost(
      Supplier<@Nullable String> input, Writer out, Writer err, List<String> commandLine) {
    this.input = input;
    this.commandLine = commandLine;
    devices.put(STANDARD, out);
    devices.put(ERROR, err);
  }

  private interface Work<T> {
    T run() throws IOException;
  }

  private static <T> T attempt(String what, Work<T> work) {
    try {
      return work.run();
    } catch (IOException | InvalidPathException e) {
      throw new Wrong(
          Wrong.Topic.FILE,
          null,
          "cannot "
              + what
              + ": "
              + (e instanceof NoSuchFileException
                  ? "there is no such file or folder"
                  : e instanceof IOException trouble ? SourceFiles.why(trouble) : e.getMessage()));
    }
  }

  private static Charset charset(boolean binary) {
    return binary ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
  }

  @Override
  public void write(int device, String text) {
    if (device == ERROR) {
      flush(STANDARD);
    }
    attempt("write", () -> Objects.requireNonNull(devices.get(device)).append(text));
    if (device == ERROR) {
      flush(ERROR);
    }
  }

  @Override
  public void flush(int device) {
    if (devices.get(device) instanceof Writer writer) {
      attempt(
          "write",
          () -> {
            writer.flush();
            return writer;
          });
    }
  }

  @Override
  public @Nullable String read() {
    return input.get() instanceof String line ? line + "\n" : null;
  }

  @Override
  public String contents(String file, boolean binary) {
    return attempt(
        "read " + file,
        () -> {
          try (InputStream in = Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(Store.LENGTH);
            if (in.read() >= 0) {
              throw new IOException(
                  "it is longer than the limit of " + Limits.show(bytes.length) + " bytes");
            }
            String text = new String(bytes, charset(binary));
            return binary ? text : text.replaceFirst("^\uFEFF", "");
          }
        });
  }

  @Override
  public @Nullable Source source(String file, @Nullable Source beside) {
    Path path =
        attempt(
            "read " + file,
            () ->
                Path.of(beside != null ? beside.name() : commandLine.getFirst())
                    .resolveSibling(file));
    return Files.exists(path) ? SourceFiles.read(path) : null;
  }

  @Override
  public int create(String file, boolean binary) {
    devices.put(
        lastDevice + 1,
        attempt("write " + file, () -> Files.newBufferedWriter(Path.of(file), charset(binary))));
    return ++lastDevice;
  }

  @Override
  public void close(int device) {
    if (devices.remove(device) instanceof Writer writer) {
      attempt(
          "write",
          () -> {
            writer.close();
            return writer;
          });
    }
  }

  @Override
  public boolean exists(String file) {
    return new File(file).exists();
  }

  @Override
  public void delete(String file) {
    attempt(
        "delete " + file,
        () -> {
          Files.delete(Path.of(file));
          return file;
        });
  }

  @Override
  public List<String> commandLine() {
    return commandLine;
  }

  @Override
  public Map<String, String> environment() {
    return System.getenv();
  }

  @Override
  public long microseconds() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }

  /** Writes out the files that the program has left open. */
  @Override
  public void close() {
    List.copyOf(devices.keySet())
        .forEach(device -> {
          if (device > ERROR) {
            close(device);
          } else {
            flush(device);
          }
        });
  }
}

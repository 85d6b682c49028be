package parley.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** The most that a process mind can do: ready-made lines go in, and line ends are counted. */
public final class BarePipe {
  static final int QUESTIONS = 200_000;

  private static final String QUESTION =
      """
      {"id":"1KE3V8Q20ABCDEFGHIJKL1000-100","decision":"quote","args":["paint"],\
      "conversation":"1KE3V8Q20ABCDEFGHIJKL1000","agent":"Asker"}
      """;

  private BarePipe() {}

  /** Takes the command. */
  public static void main(String[] args) {
    Sampling.report(() -> {
      Process child = new ProcessBuilder("/bin/sh", "-c", args[0]).start();
      byte[] lines = QUESTION.repeat(QUESTIONS).getBytes(StandardCharsets.UTF_8);
      return Sampling.rate(
          QUESTIONS,
          () -> {
            Thread.ofPlatform().start(() -> write(lines, child.getOutputStream()));
            read(child.getInputStream());
          });
    });
  }

  private static void write(byte[] lines, OutputStream out) {
    try {
      out.write(lines);
      out.flush();
    } catch (IOException e) {
      Sampling.check(false, e);
    }
  }

  private static void read(InputStream in) throws IOException {
    var buffer = new byte[1 << 16];
    for (int answers = 0; answers < QUESTIONS; ) {
      int count = in.read(buffer);
      Sampling.check(count > 0, "the child has ended");
      for (int i = 0; i < count; i++) {
        answers += buffer[i] == '\n' ? 1 : 0;
      }
    }
  }
}

package parley.benchmarks;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The two reasoners that time a question and its answer, in the standard syntax. */
public final class Chatter {
  private static final InputStream IN = new FileInputStream(FileDescriptor.in);
  private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final byte[] BUFFER = new byte[1 << 16];

  private Chatter() {}

  /**
   * Takes {@code ask} or {@code answer}, and the bytes of a message. The asker then takes the file
   * for its microseconds, and the answerer whether it must say Next.
   */
  public static void main(String[] args) throws Exception {
    int size = Integer.parseInt(args[1]);
    String text = "hello ".repeat(size).substring(0, size);
    if (args[0].equals("ask")) {
      ask(bytes("9 bob 60 " + text + "\0"), size, Path.of(args[2]));
      return;
    }
    String next = Boolean.parseBoolean(args[2]) ? "7\0" : "";
    byte[] answer = bytes("17 " + text + "\0" + next);
    OUT.write(bytes(next));
    while (read() > 0) {
      OUT.write(answer);
    }
  }

  private static void ask(byte[] question, int size, Path figure) throws Exception {
    int rounds = Math.clamp(100_000_000 / size, 1, 20_000);
    double seconds =
        Sampling.median(
            5,
            5,
            () ->
                Sampling.seconds(() -> {
                  for (int i = 0; i < rounds; i++) {
                    OUT.write(question);
                    Sampling.check(
                        read() == size + "17 \0".length(), "an answer of another length");
                  }
                }));
    Files.writeString(figure, Double.toString(1e6 * seconds / rounds));
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  /** Reads a message, and gives its length. Only one is ever on its way. */
  private static int read() throws IOException {
    for (int length = 0, count; (count = IN.read(BUFFER)) > 0; ) {
      length += count;
      if (BUFFER[count - 1] == 0) {
        return length;
      }
    }
    return 0;
  }
}

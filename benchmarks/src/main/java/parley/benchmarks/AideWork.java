package parley.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A question and its answer between two programs, through two aides or two bare relays. */
public final class AideWork {
  private AideWork() {}

  /** Takes {@code aides} or {@code bare}, and the bytes of a message. */
  public static void main(String[] args) {
    Sampling.report(() -> {
      Path figure = Files.createTempFile("parley", null);
      boolean aides = args[0].equals("aides");
      List<String> asker = java(Chatter.class, "ask", args[1], figure.toString());
      List<String> answerer = java(Chatter.class, "answer", args[1], String.valueOf(aides));
      try (var others = new Processes()) {
        List<String> last;
        if (aides) {
          String nameserver = others.await(List.of("./parley", "nameserver", "--port", "0"));
          others.start(join(aide("bob", nameserver), answerer));
          last = aide("ann", nameserver);
        } else {
          last = java(BareRelay.class, others.await(join(java(BareRelay.class, "0"), answerer)));
        }
        Sampling.check(others.start(join(last, asker)).waitFor() == 0, "the asker has failed");
        return Double.parseDouble(Files.readString(figure));
      } finally {
        Files.delete(figure);
      }
    });
  }

  private static List<String> aide(String name, String nameserver) {
    return List.of("./parley", "aide", "--name", name, "--nameserver", nameserver, "--");
  }

  private static List<String> java(Class<?> main, String... args) {
    return Table.java(List.of("-XX:+UseParallelGC"), Table.job(main, args));
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}

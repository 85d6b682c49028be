package parley.benchmarks;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Source;
import parley.strobe.Agent;
import parley.strobe.Letter;
import parley.strobe.Outside;
import parley.strobe.Rations;

/** What partners cost a STROBE agent. */
public final class StrobeWork implements Outside {
  private static final int MANY = 100_000;

  private final Agent agent = new Agent(Rations.DEFAULT, this);
  private String reply = "";

  private StrobeWork(int definitions) {
    agent.load(
        new Source(
            "agent.scm",
            "(define count 0)"
                + IntStream.range(0, definitions)
                    .mapToObj(i -> "(define (f%d x) (+ x %1$d))".formatted(i))
                    .collect(Collectors.joining())));
  }

  /**
   * Takes {@code bytes} or {@code newcomers} and the number of definitions, or {@code messages} and
   * the number of partners.
   */
  public static void main(String[] args) {
    int size = Integer.parseInt(args[1]);
    Sampling.report(() ->
        switch (args[0]) {
          case "bytes" -> {
            var work = new StrobeWork(size);
            long before = Sampling.liveHeap();
            work.rate(MANY, MANY);
            yield (double) (Sampling.liveHeap() - before) / work.agent.partners().size();
          }
          case "newcomers" -> Sampling.median(() -> new StrobeWork(size).rate(MANY, MANY));
          default -> {
            var work = new StrobeWork(1000);
            work.rate(size, size);
            yield Sampling.median(() -> work.rate(size, MANY));
          }
        });
  }

  /** Messages a second, from so many partners by turns. Each changes a global of the agent's. */
  private double rate(int partners, int messages) {
    long start = System.nanoTime();
    for (int i = 0; i < messages; i++) {
      agent.receive(
          new Letter(
              "p" + i % partners, "order", "(begin (set! count (+ count 1)) (f7 " + i + "))"),
          null);
      agent.work();
      Sampling.check(Integer.parseInt(reply) == i + 7, reply);
    }
    return messages * 1e9 / (System.nanoTime() - start);
  }

  @Override
  public void send(Letter letter, @Nullable Object token) {
    reply = letter.content();
  }

  @Override
  public void log(String line) {
    System.err.println(line);
  }

  @Override
  public long now() {
    return 0;
  }
}

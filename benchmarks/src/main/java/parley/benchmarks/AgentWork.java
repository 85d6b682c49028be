package parley.benchmarks;

import jason.infra.local.RunLocalMAS;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import parley.bdi.Society;
import parley.kernel.Diagnostic;
import parley.kernel.Source;
import parley.runtime.Budget;
import parley.runtime.Parley;

/** The same AgentSpeak programs on Parley and on Jason. Each prints a line at the end of a lap. */
public final class AgentWork {
  private static final Semaphore LAPS = new Semaphore(0);

  private AgentWork() {}

  /** Takes {@code count} or {@code ball}, and {@code parley} or one of Jason's infrastructures. */
  public static void main(String[] args) {
    int size = args[0].equals("count") ? 1_000_000 : 200_000;
    var programs = new LinkedHashMap<String, String>();
    if (args[0].equals("count")) {
      programs.put(
          "counter",
          "!lap.\n+!lap <- !count(%d); .print(lap); !!lap.\n+!count(N) : N > 0 <- !count(N - 1).\n+!count(0)."
              .formatted(size));
    } else {
      programs.put(
          "pong",
          "+!serve <- .send(pong, achieve, ball(%d)).\n+!ball(0) <- .print(lap); !!serve.\n+!ball(N)[source(S)] <- .send(S, achieve, ball(N - 1))."
              .formatted(size - 1));
      programs.put("ping", "!serve.\n" + programs.get("pong"));
    }
    Sampling.report(() -> {
      if (args[1].equals("parley")) {
        parley(programs);
      } else {
        jason(programs, args[1]);
      }
      return Sampling.median(() -> {
        LAPS.drainPermits();
        LAPS.acquire();
        return 3 * size / Sampling.seconds(() -> LAPS.acquire(3));
      });
    });
  }

  private static void parley(Map<String, String> programs) {
    var sources = new LinkedHashMap<String, Source>();
    programs.forEach((name, text) -> sources.put(name, new Source(name, text)));
    var listener =
        new Society.Listener() {
          @Override
          public void printed(String agent, String text) {
            LAPS.release();
          }

          @Override
          public void warned(Diagnostic warning) {
            Sampling.check(false, warning);
          }
        };
    new Parley()
        .setUp(new Society(sources, (_, from) -> from, listener, 1))
        .budget(Budget.DEFAULT.withMessages(Long.MAX_VALUE).withSteps(Long.MAX_VALUE))
        .start()
        .onEnd(outcome -> Sampling.check(false, outcome));
  }

  private static void jason(Map<String, String> programs, String infrastructure) throws Exception {
    Path folder = Files.createDirectories(Path.of("benchmarks/target/jason"));
    for (var program : programs.entrySet()) {
      Files.writeString(folder.resolve(program.getKey() + ".asl"), program.getValue());
    }
    Path project =
        Files.writeString(
            folder.resolve("work.mas2j"),
            "MAS work { infrastructure: %s agents: %s; aslSourcePath: \"%s\"; }"
                .formatted(infrastructure, String.join("; ", programs.keySet()), folder));
    var system = new RunLocalMAS();
    system.init(
        new String[] {
          project.toString(),
          "--no-net",
          "--log-conf",
          Files.writeString(folder.resolve("log"), ".level = INFO\nhandlers =\n").toString()
        });
    Logger.getLogger("")
        .addHandler(
            new StreamHandler() {
              @Override
              public void publish(LogRecord line) {
                if ("lap".equals(line.getMessage())) {
                  LAPS.release();
                }
              }
            });
    system.create();
    system.start();
  }
}

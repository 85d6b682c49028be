package parley.benchmarks;

import gnu.expr.ModuleExp;
import gnu.mapping.Procedure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import kawa.standard.Scheme;
import org.jspecify.annotations.Nullable;
import parley.scheme.Interpreter;
import parley.scheme.heap.Quota;
import parley.scheme.text.Parser;

/**
 * The laps of {@code benchmarks/scheme/work.scm} a minute, or its expressions a second. Parley's
 * are metered as a partner's message is, with more fuel.
 */
public final class SchemeWork {
  private static final Path WORK = Path.of("benchmarks/scheme/work.scm");
  private static final Quota QUOTA = new Quota(100_000_000_000L, 128 << 20, 32 << 20);

  /** What each lap must give. */
  static final Map<String, Long> RESULTS =
      Map.of(
          "fib",
          832_040L,
          "tak",
          9L,
          "queens",
          724L,
          "sort",
          1_071_073_640L,
          "strings",
          2_288_890L,
          "eval",
          400_040_000L);

  private SchemeWork() {}

  /**
   * Takes the work, and {@code parley}, {@code kawa}, {@code kawa-eval}, {@code guile} or {@code
   * guile-compiled}.
   */
  public static void main(String[] args) {
    String lap = "(" + args[0] + "-lap)";
    long expected = Objects.requireNonNull(RESULTS.get(args[0]));
    Sampling.report(() -> {
      double unit = args[0].equals("eval") ? 20_000 : 60;
      if (args[1].startsWith("guile")) {
        return unit * guile(lap, expected, args[1].equals("guile"));
      }
      Callable<Object> run =
          args[1].equals("parley") ? parley(lap) : kawa(lap, args[1].equals("kawa"));
      return unit
          * Sampling.median(() -> {
            long start = System.nanoTime();
            int laps = 0;
            for (; System.nanoTime() - start < 300_000_000; laps++) {
              Sampling.check(((Number) run.call()).longValue() == expected, lap);
            }
            return laps * 1e9 / (System.nanoTime() - start);
          });
    });
  }

  private static Callable<Object> parley(String lap) throws IOException {
    var scheme = new Interpreter((_, _) -> {});
    new Parser(scheme.store, Files.readString(WORK), 0)
        .readAll()
        .forEach(form -> scheme.evaluate(form, QUOTA));
    scheme.store.enter(scheme.store.fork(scheme.store.world()));
    return () -> {
      scheme.store.begin();
      Object value = scheme.evaluate(new Parser(scheme.store, lap, 0).read(), QUOTA);
      scheme.store.commit();
      return value;
    };
  }

  /** Within one body, Kawa calls its procedures directly. */
  private static Callable<Object> kawa(String lap, boolean compiles) {
    Scheme.registerEnvironment();
    return new Callable<>() {
      private @Nullable Procedure procedure;

      @Override
      public Object call() {
        try {
          if (procedure == null) {
            Scheme.getInstance().eval("(define x 2)");
            procedure =
                (Procedure)
                    Scheme.getInstance()
                        .eval("(let () " + Files.readString(WORK) + " (lambda () " + lap + "))");
            ModuleExp.alwaysCompile = compiles;
          }
          return procedure.apply0();
        } catch (Throwable e) {
          throw new IllegalStateException(e);
        }
      }
    };
  }

  private static double guile(String lap, long expected, boolean interprets)
      throws IOException, InterruptedException {
    String program =
        """
        (read-disable 'positions)
        (%s "%s")
        (define (sample)
          (let ((start (get-internal-real-time)))
            (let next ((laps 1))
              (unless (= %s %d) (exit 1))
              (let ((seconds (/ (- (get-internal-real-time) start) 1.0 internal-time-units-per-second)))
                (if (< seconds 0.3) (next (+ laps 1)) (/ laps seconds))))))
        (sample)
        (display (list-ref (sort (map (lambda (i) (sample)) (iota 5)) <) 2))
        """
            .formatted(
                interprets ? "primitive-load" : "load", WORK.toAbsolutePath(), lap, expected);
    var builder =
        new ProcessBuilder(
                "guile", interprets ? "--no-auto-compile" : "--fresh-auto-compile", "-c", program)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder
        .environment()
        .putAll(
            Map.of(
                "GC_INITIAL_HEAP_SIZE",
                "256M",
                "XDG_CACHE_HOME",
                Path.of("benchmarks/target").toAbsolutePath().toString()));
    Process guile = builder.start();
    String rate = new String(guile.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Sampling.check(guile.waitFor() == 0, lap);
    return Double.parseDouble(rate);
  }
}

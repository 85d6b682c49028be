package parley.runtime;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import parley.kernel.Source;
import parley.scenes.Scene;

/** Gives each test a runtime of two threads, and its log. */
abstract class WithParley {
  final ConcurrentLinkedQueue<String> log = new ConcurrentLinkedQueue<>();
  final Parley parley = new Parley(2, log::add);

  @AfterEach
  void close() {
    parley.close();
  }

  Setup scene(String text) {
    return parley.setUp(Scene.compile(new Source("t.map", text)));
  }

  /** A scene whose only agent is !A, of role %a. */
  Setup solo(String declarations, String body) {
    return scene(declarations + "\nT[{%a}, {!A}, agent(!A, %a) = " + body + "]");
  }

  /** A scene that records the answer to d(), or that its `or` was taken. */
  Setup asking(String range) {
    return solo("decision d() -> " + range, "$v = d() then result(r, $v) or result(r, declined)");
  }

  Setup sample(String name, Map<String, Integer> cast) {
    return parley.load(Path.of("src/test/resources/cases", name + ".map"), cast);
  }

  static Outcome run(Setup setup) throws InterruptedException {
    return setup.start().await();
  }

  static void eventually(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(5);
    }
  }
}

package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.scenes.Scene;

/** Gives each test a runtime, a place for a journal, and ways to open and crash it. */
abstract class WithJournal {
  /** Adds up so many answers, one after the other. */
  static final String SUM =
      """
      input rounds -> 1..100000
      decision next($round) -> 0..1000000
      Sum[{%asker, %adder}, {!Asker, !Adder},
      agent(!Asker, %asker) = $n = rounds() then agent($n)
      agent(!Asker, %asker, 0) = stop() => agent(!Adder, %adder)
      agent(!Asker, %asker, $left) =
        $v = next($left) then add($v) => agent(!Adder, %adder) then $rest = sub($left, 1) then agent($rest)
      agent(!Adder, %adder) = agent(0)
      agent(!Adder, %adder, $sum) =
        waitfor (add($v) <= agent(!Asker, %asker) then $more = add($sum, $v) then agent($more)
                 or stop() <= agent(!Asker, %asker) then result(sum, $sum))]
      """;

  static final Mind ECHO = Mind.instant(question -> question.args().getFirst());
  static final Mind SILENT = (_, _) -> {};

  final BlockingQueue<String> log = new LinkedBlockingQueue<>();
  final Parley parley = new Parley(2, log::add);
  private final List<Journal> opened = new ArrayList<>();
  @TempDir Path folder;
  Place place;

  /** A place that has no journal yet. */
  abstract Place fresh() throws Exception;

  @BeforeEach
  void choosePlace() throws Exception {
    place = fresh();
  }

  @AfterEach
  void closeAll() {
    opened.forEach(WithJournal::crash);
    parley.close();
    assertThat(log).noneMatch(line -> line.contains("a bug"));
  }

  Journal open() {
    return open(Runnable::run);
  }

  Journal open(Writer.Gate gate) {
    opened.add(new Journal(parley, place, gate));
    return opened.getLast();
  }

  static void crash(Journal journal) {
    journal.close(Duration.ZERO);
  }

  Setup scene(String text) {
    return parley.setUp(Scene.compile(new Source("test.map", text)));
  }

  /** One question, whose answer is the result; or `none`, if it fails. */
  Setup one(String declaration) {
    return scene(
        "decision pick() -> "
            + declaration
            + "\nOne[{%r}, {!A}, agent(!A, %r) = ($v = pick() or $v = none) then result(v, $v)]");
  }

  static Standing start(Journal journal, String id, Map<String, ?> inputs) {
    return journal.start("p", id, inputs, "").join().standing();
  }

  static Term result(Journal journal, String id, String name) {
    return journal.outcome(id).join().outcome().result(name);
  }

  static <T> T eventually(Supplier<T> look) throws InterruptedException {
    T found;
    while ((found = look.get()) == null) {
      Thread.sleep(5);
    }
    return found;
  }

  static OpenQuestion waiting(Journal journal, Inbox inbox) throws InterruptedException {
    return eventually(() -> Rows.first(journal.archive().questions(inbox, Roles.ALL, null, 0, 1)));
  }

  static OpenQuestion question(Journal journal, Inbox inbox, String conversation) {
    return journal.archive().questions(inbox, Roles.ALL, conversation, 0, 1).getFirst();
  }

  static void refused(CompletableFuture<?> request, Refusal.Kind kind) {
    assertThatThrownBy(request::join)
        .cause()
        .isInstanceOfSatisfying(Refusal.class, it -> assertThat(it.kind()).isEqualTo(kind));
  }

  void sql(String statement, Object... args) {
    try (var database = new Database(place, false)) {
      database.transaction(connection -> Database.update(connection, statement, args));
    }
  }
}

package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import parley.kernel.Term;
import parley.runtime.Mind;

@Execution(ExecutionMode.SAME_THREAD) // One test stops the server that all share.
class PostgresTest extends WithJournal {
  private static Postgres postgres;
  private String address;

  @BeforeAll
  static void startServer() throws Exception {
    postgres = new Postgres();
  }

  @AfterAll
  static void stopServer() throws IOException {
    postgres.close();
  }

  @Override
  Place fresh() throws SQLException {
    address = postgres.database();
    return new Place(address);
  }

  @Nested
  class Effects extends EffectsContract {
    @Override
    Place fresh() {
      return PostgresTest.this.place;
    }
  }

  @Nested
  class Recovery extends RecoveryContract {
    @Override
    Place fresh() {
      return PostgresTest.this.place;
    }
  }

  @Nested
  class Keeping extends KeepingContract {
    @Override
    Place fresh() {
      return PostgresTest.this.place;
    }
  }

  @Test
  void itGoesOnWhenTheDatabaseHasCrashedAndComeBack() throws Exception {
    var asked = new AtomicInteger();
    Journal journal =
        open()
            .host("p", scene(SUM).otherwise(Mind.instant(_ -> asked.incrementAndGet() > 0 ? 1 : 0)))
            .resumeAll();
    IntStream.range(0, 20).forEach(i -> start(journal, "c" + i, Map.of("rounds", 300)));
    postgres.stop();
    assertThat(eventually(journal::trouble)).doesNotContain("ss:word");
    postgres.start();
    eventually(() -> journal.trouble() == null ? "mended" : null);
    for (int i = 0; i < 20; i++) {
      assertThat(result(journal, "c" + i, "sum")).isEqualTo(Term.of(300));
    }
    assertThat(asked).hasValue(6000);
  }

  @Test
  void noErrorShowsThePassword() {
    assertThatThrownBy(
            () -> Journal.open(parley, new Place(address.replace("p%40ss", "wrong-secret"))))
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("wrong-secret");
    assertThatThrownBy(() -> new Place("postgresql://a:my secret@host/db"))
        .hasMessageNotContaining("my secret");
  }

  @Test
  void anOutageShowsEvenIfNothingIsWritten() throws Exception {
    Journal journal = open().resumeAll();
    postgres.stop();
    try {
      assertThat(eventually(journal::trouble)).startsWith("cannot use the journal");
    } finally {
      postgres.start();
    }
  }

  @Test
  void oneServerAtATimeCanClaimIt() throws IOException {
    try (var _ = new Claim(place)) {
      assertThatThrownBy(() -> new Claim(place))
          .hasMessageStartingWith("another server has the journal");
    }
  }
}

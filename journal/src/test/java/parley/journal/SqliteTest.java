package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class SqliteTest extends WithJournal {
  @Override
  Place fresh() {
    return new Place(folder.resolve("a journal?é#1.db").toString());
  }

  @Nested
  class Effects extends EffectsContract {
    @Override
    Place fresh() {
      return SqliteTest.this.place;
    }
  }

  @Nested
  class Recovery extends RecoveryContract {
    @Override
    Place fresh() {
      return SqliteTest.this.place;
    }
  }

  @Nested
  class Keeping extends KeepingContract {
    @Override
    Place fresh() {
      return SqliteTest.this.place;
    }
  }

  @Test
  void itSyncsFullyAndOnlyItsOwnerCanReadIt() throws IOException {
    Database database = open().archive().rows.database;
    assertThat(database.query("pragma synchronous", it -> it.getInt(1))).containsExactly(2);
    assertThat(database.query("select count(*) from cells", it -> it.getInt(1))).containsExactly(0);
    assertThat(Files.size(place.file())).isPositive();
    assertThat(Files.getPosixFilePermissions(place.file()))
        .allMatch(it -> it.name().startsWith("OWNER"));
  }

  @Test
  void aFileThatIsNoJournalIsLeftAsItIs() throws IOException {
    Files.writeString(place.file(), SUM);
    assertThatThrownBy(this::open).hasMessageContaining("not a database");
    assertThat(place.file()).hasContent(SUM);
  }

  @Test
  void manyThatWaitLeaveMemoryAndWakeOnDemand() throws Exception {
    Journal journal = open().host("p", one("1..9 within 1d").otherwise(Inbox.PEOPLE)).resumeAll();
    int count = (int) journal.capacity() / 4 + 2000;
    for (int first = 0; first < count; first += 1000) {
      IntStream.range(first, first + 1000)
          .mapToObj(i -> journal.start("p", "c" + i, Map.of(), ""))
          .toList()
          .forEach(CompletableFuture::join);
    }
    eventually(() -> journal.inMemory() <= count - 1000 ? true : null);
    OpenQuestion last = question(journal, Inbox.PEOPLE, "c" + (count - 1));
    assertThat(journal.answer(last, 3, "ann").join().phase()).isEqualTo(Phase.DONE);
  }

  @Test
  void whatIsPrunedCannotBeReadInItsFile() throws Exception {
    Journal journal = open().host("p", one("text").otherwise(Inbox.PEOPLE));
    start(journal, "c", Map.of());
    journal.answer(waiting(journal, Inbox.PEOPLE), "a private matter", "ann").join();
    journal.close();
    assertThat(Files.readString(place.file(), StandardCharsets.ISO_8859_1))
        .contains("private matter");
    try (var archive = Archive.open(parley, place)) {
      archive.prune(List.of("c"));
    }
    assertThat(Files.readString(place.file(), StandardCharsets.ISO_8859_1))
        .doesNotContain("private matter");
  }
}

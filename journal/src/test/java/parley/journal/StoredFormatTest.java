package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import parley.kernel.Source;
import parley.kernel.Term;

/**
 * A journal that version 1 wrote, with every model in it but an i-dialogue. That file must never be
 * written again.
 */
class StoredFormatTest extends WithJournal {
  @Override
  Place fresh() throws IOException {
    return new Place(
        Files.copy(Path.of("src/test/resources/version-1.db"), folder.resolve("old.db"))
            .toString());
  }

  @Test
  void everyRecordReplaysAsItWasWritten() {
    Archive archive = open().archive();
    var seen = new ArrayList<String>();
    for (Standing it : archive.list(Archive.Filter.ANY, 0, 99).items()) {
      var events = new ArrayList<Entry>();
      archive.replay(it.id(), events::add);
      assertThat(events).hasSize((int) it.events());
      seen.add(it.id() + " " + it.phase());
    }
    assertThat(seen)
        .containsExactlyInAnyOrder(
            "agents done",
            "sale waiting",
            "doubted parked",
            "paying waiting",
            "cancelled cancelled",
            "done done",
            "@tutor waiting");
    assertThat(archive.get("done").outcome().result("receipt").asText()).isEqualTo("paid");
    assertThat(archive.tokens().all().getFirst().roles().names()).containsExactly("refund.manager");
  }

  @Test
  void whatWasUnderWayGoesOn() {
    Journal journal = open().otherwise(Inbox.PEOPLE).strobe("tutor", new Source("tutor.scm", ""));
    assertThat(journal.answer(question(journal, Inbox.WORKERS, "paying"), "r1", "w").join().phase())
        .isEqualTo(Phase.DONE);
    assertThat(
            journal.answer(question(journal, Inbox.PEOPLE, "doubted"), "r2", "ann").join().phase())
        .isEqualTo(Phase.DONE);
    assertThat(
            journal
                .answer(question(journal, Inbox.PEOPLE, "sale"), "sendGoods", "ann")
                .join()
                .messages())
        .isGreaterThan(2);
    assertThat(
            journal
                .tell("tutor", "owner", "order", List.of(Term.of("(twice 21)")))
                .join()
                .getFirst()
                .content())
        .isEqualTo("executed(42)");
  }
}

package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.kernel.Term;

/** How a journal is listed, pruned and guarded, whichever database holds it. */
abstract class KeepingContract extends WithJournal {
  @Test
  void conversationsAreListedByPagesAndOnlyThoseThatHaveEndedArePruned() {
    Journal journal =
        open().host("p", scene(SUM).otherwise(ECHO)).host("q", one("text").otherwise(Inbox.PEOPLE));
    List.of("A_1", "b", "ax1")
        .forEach(id -> journal.outcome(start(journal, id, Map.of("rounds", 2)).id()).join());
    journal.start("q", "open", Map.of(), "").join();
    Archive archive = journal.archive();
    Archive.Page page = archive.list(Archive.Filter.ANY, 0, 3);
    assertThat(page.items()).extracting(Standing::id).containsExactly("open", "ax1", "b");
    assertThat(archive.list(Archive.Filter.ANY, page.next(), 3))
        .extracting(it -> it.items().size(), Archive.Page::next)
        .containsExactly(1, 0L);
    assertThat(archive.list(new Archive.Filter(Phase.DONE, List.of("p"), "a_"), 0, 9).items())
        .extracting(Standing::id)
        .containsExactly("A_1");

    assertThat(archive.prune(List.of("A_1", "b", "open", "none"))).isEqualTo(2);
    assertThat(archive.counts()).isEqualTo(Map.of(Phase.DONE, 1L, Phase.WAITING, 1L));
    assertThat(archive.rows.database.query("select count(*) from entries", it -> it.getInt(1)))
        .containsExactly(4);
  }

  @Test
  void aTokenIsStoredAsItsHashAndCanBeRevoked() {
    Archive archive = open().archive();
    String token = archive.tokens().add("ann", new Roles(List.of("p.r")));
    assertThat(archive.tokens().find(token).name()).isEqualTo("ann");
    assertThat(
            archive
                .rows
                .database
                .query("select hash from tokens", it -> it.getString(1))
                .getFirst())
        .doesNotContain(token.substring(7, 20));
    assertThatThrownBy(() -> archive.tokens().add("ann", Roles.ALL))
        .hasMessageContaining("has a token already");
    assertThat(archive.tokens().revoke("ann")).isTrue();
    assertThat(archive.tokens().find(token)).isNull();
  }

  @Test
  void aJournalOfALaterReleaseIsRefusedUntouched() throws Exception {
    crash(open());
    sql("update parley_schema set version = '999' where version = '1'");
    byte[] before = place.file() == null ? null : Files.readAllBytes(place.file());
    assertThatThrownBy(this::open)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("has version 999");
    assertThat(place.file() == null ? null : Files.readAllBytes(place.file())).isEqualTo(before);
  }

  @Test
  void aStrobeAgentIsRefusedIfItIsBrokenAndCanBeStartedAfresh() throws Exception {
    Journal first = open();
    assertThatThrownBy(() -> first.strobe("shop", new Source("shop.scm", "(define (x")))
        .isInstanceOf(BadInputException.class);
    List<Term> price = List.of(Term.of("price"));
    first
        .strobe("shop", new Source("shop.scm", "(define price 10)"))
        .tell("shop", "ann", "request", price)
        .join();
    crash(first);
    Journal second = open().strobe("shop", new Source("shop.scm", "(define price 20)"));
    assertThat(log.take()).contains("shop.scm has changed", "cancel and prune @shop");
    assertThat(second.cancel("@shop", "ann").join().phase()).isEqualTo(Phase.CANCELLED);
    assertThat(second.archive().prune(List.of("@shop"))).isOne();
    eventually(() -> second.inMemory() == 0 ? true : null);
    assertThat(second.tell("shop", "ann", "request", price).join().getFirst().content())
        .isEqualTo("answer(20)");
  }

  @Test
  void anIdWithAnAccentedCapitalIsFound() {
    Journal journal = open().host("p", one("text").otherwise(Inbox.PEOPLE));
    start(journal, "Ärger-1", Map.of());
    assertThat(journal.archive().list(new Archive.Filter(null, null, "ÄRGER"), 0, 9).items())
        .hasSize(1);
  }
}

package parley.journal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Term;

/** Reads cells, their records and their editions. */
final class Rows {
  static final String CELLS =
      "select pk, id, prefix, kind, protocol, edition, status, epoch, entries, last_entry, messages, due, started, updated, summary from cells ";

  /** The entries from one back to a number, each with its key. */
  static final String CHAIN =
      """
      with recursive chain (pk, previous, number) as (
        select pk, previous, number from entries where pk = ?
        union all
        select e.pk, e.previous, e.number from chain c join entries e on e.pk = c.previous where c.number > ?)
      """;

  /** The bytes of entries or questions that are read at once, beyond the first. */
  static final long PAGE_BYTES = 8 << 20;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Snapshot(long number, byte[] body) {}

  final Database database;

  Rows(Database database) {
    this.database = database;
  }

  static Row row(ResultSet it) throws SQLException {
    Summaries.Summary summary =
        it.getBytes(15) instanceof byte[] stored ? Summaries.read(stored) : null;
    return new Row(
        it.getLong(1),
        it.getString(3),
        Row.Kind.valueOf(it.getString(4)),
        it.getString(6),
        it.getLong(8),
        it.getLong(10),
        it.getObject(12) == null ? Row.NEVER : it.getLong(12),
        summary != null && summary.stalled(),
        new Standing(
            it.getString(2),
            it.getString(5),
            Phase.valueOf(it.getString(7).toUpperCase(Locale.ROOT)),
            it.getLong(9),
            it.getLong(11),
            it.getLong(13),
            it.getLong(14),
            summary == null ? null : summary.outcome()));
  }

  @Nullable Row find(String id) {
    return id.indexOf(0) >= 0 ? null : first(database.query(CELLS + "where id = ?", Rows::row, id));
  }

  Row get(String id) {
    if (find(id) instanceof Row row) {
      return row;
    }
    throw Refusal.unknown(id);
  }

  /** The entries that follow a number: at least one if there is any, and up to the next mark. */
  List<Entry> after(Row row, long number) {
    if (number >= row.entries()) {
      return List.of();
    }
    long mark = (number / Commit.MARK + 1) * Commit.MARK;
    Long last =
        mark >= row.entries()
            ? (Long) row.lastEntry()
            : first(
                database.query(
                    "select entry from marks where cell = ? and number = ?",
                    it -> it.getLong(1),
                    row.key(),
                    mark));
    List<Entry> entries =
        database.query(
            CHAIN
                + """
                , sized as (
                  select c.pk, c.number, sum(length(e.body)) over (order by c.number) - length(e.body) as before
                  from chain c join entries e on e.pk = c.pk)
                select s.number, e.body from sized s join entries e on e.pk = s.pk where s.before < ? order by s.number\
                """,
            it -> entry(it.getLong(1), it.getBytes(2)),
            Objects.requireNonNullElse(last, 0L),
            number + 1,
            PAGE_BYTES);
    if (entries.isEmpty() || entries.getFirst().number() != number + 1) {
      throw new KindException("event " + Limits.show(number + 1) + " is missing from its record");
    }
    return entries;
  }

  /** Its first entry, which is marked. */
  Entry beginning(Row row) {
    return database
        .query(
            "select body from marks join entries on pk = entry where cell = ? and marks.number = 1",
            it -> entry(1, it.getBytes(1)),
            row.key())
        .getFirst();
  }

  private static Entry entry(long number, byte[] stored) {
    try {
      return Entries.read(number, stored);
    } catch (KindException e) {
      throw new KindException(
          "event " + Limits.show(number) + " of its record cannot be read: " + e.getMessage());
    }
  }

  @Nullable Snapshot snapshot(Row row) {
    return first(
        database.query(
            "select number, body from snapshots where cell = ? and number <= ?",
            it -> new Snapshot(it.getLong(1), it.getBytes(2)),
            row.key(),
            row.entries()));
  }

  Term edition(String hash) {
    if (first(
            database.query(
                "select description from editions where hash = ?", it -> it.getBytes(1), hash))
        instanceof byte[] stored) {
      return Entries.unseal(stored);
    }
    throw new KindException("the text of its protocol is missing");
  }

  static <T> @Nullable T first(List<T> all) {
    return all.isEmpty() ? null : all.getFirst();
  }
}

package parley.journal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.runtime.Outcome;

/** Writes the commits of many cells in one transaction, a batch for each table. */
final class Statements {
  private static final String FENCE = " where pk = ? and epoch = ? and entries = ?";
  private static final String PROGRESS =
      "update cells set epoch = ?, entries = ?, last_entry = ?, messages = ?, updated = ?";

  private Statements() {}

  /** Gives the commits that are not fenced. */
  static List<Commit> write(Connection connection, List<Commit> group) throws SQLException {
    var fresh = new ArrayList<Commit>();
    var steady = new ArrayList<Commit>();
    var changed = new ArrayList<Commit>();
    for (Commit commit : group) {
      (commit.before == null ? fresh : isSteady(commit.before, commit.after()) ? steady : changed)
          .add(commit);
    }
    var passed = new ArrayList<Commit>(group.size());
    claim(
        connection,
        "insert into cells values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing",
        fresh,
        Statements::fresh,
        passed);
    // To set a column that has an index rewrites the index, even with the same value.
    claim(connection, PROGRESS + FENCE, steady, commit -> progress(commit), passed);
    claim(
        connection,
        PROGRESS + ", status = ?, due = ?, summary = ?" + FENCE,
        changed,
        commit ->
            progress(commit, status(commit.after()), due(commit.after()), summary(commit.after())),
        passed);

    each(connection, "insert into entries values (?, ?, ?, ?)", passed, it -> it.entryRows);
    each(connection, "insert into marks values (?, ?, ?)", passed, it -> it.marks);
    each(
        connection,
        "insert into editions values (?, ?) on conflict do nothing",
        passed,
        it -> it.editions);
    each(
        connection,
        "insert into snapshots values (?, ?, ?) on conflict (cell) do update set number = excluded.number, body = excluded.body",
        passed,
        it -> it.snapshots);
    each(connection, "delete from questions where id = ?", passed, it -> it.settled);
    each(
        connection,
        "insert into questions values (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, ?)",
        passed,
        it -> it.questions);
    each(connection, "insert into mail values (?, ?, ?)", passed, it -> it.mail);
    each(connection, "delete from mail where pk = ?", passed, it -> it.delivered);
    each(
        connection,
        "delete from questions where cell = ?",
        passed,
        it ->
            it.after().standing().phase() == Phase.CANCELLED
                ? Collections.singletonList(new Object[] {it.after().key()})
                : List.of());
    each(
        connection,
        "update questions set held = ? where cell = ?",
        passed,
        it ->
            it.before != null && it.before.stalled() != it.after().stalled()
                ? Collections.singletonList(
                    new Object[] {it.after().stalled() ? 1L : 0L, it.after().key()})
                : List.of());
    return passed;
  }

  /** Gives the commits that an earlier attempt has written, although it seemed to fail. */
  static List<Commit> written(Connection connection, List<Commit> group) throws SQLException {
    var found = new ArrayList<Commit>();
    for (Commit commit : group) {
      if (!Database.query(
              connection,
              "select 1 from entries where pk = ?",
              _ -> true,
              commit.after().lastEntry())
          .isEmpty()) {
        found.add(commit);
      }
    }
    return found;
  }

  private static boolean isSteady(Row before, Row after) {
    return before.due() == after.due()
        && before.standing().phase() == after.standing().phase()
        && after.standing().outcome() == null;
  }

  private static void claim(
      Connection connection,
      String sql,
      List<Commit> commits,
      Function<Commit, @Nullable Object[]> args,
      List<Commit> passed)
      throws SQLException {
    var rows = new ArrayList<@Nullable Object[]>(commits.size());
    commits.forEach(commit -> rows.add(args.apply(commit)));
    int[] counts = Database.batch(connection, sql, rows);
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] == 1) {
        passed.add(commits.get(i));
      }
    }
  }

  private static void each(
      Connection connection,
      String sql,
      List<Commit> commits,
      Function<Commit, List<@Nullable Object[]>> rows)
      throws SQLException {
    var all = new ArrayList<@Nullable Object[]>();
    commits.forEach(commit -> rows.apply(commit).forEach(all::add));
    Database.batch(connection, sql, all);
  }

  private static @Nullable Object[] fresh(Commit commit) {
    Row row = commit.after();
    Standing it = row.standing();
    return new @Nullable Object[] {
      row.key(),
      it.id(),
      row.prefix(),
      row.kind().name(),
      it.protocol(),
      row.edition(),
      status(row),
      row.epoch(),
      it.events(),
      row.lastEntry(),
      it.messages(),
      due(row),
      it.started(),
      it.updated(),
      summary(row)
    };
  }

  private static @Nullable Object[] progress(Commit commit, @Nullable Object... more) {
    Row before = Objects.requireNonNull(commit.before);
    Row row = commit.after();
    var args = new ArrayList<@Nullable Object>(11);
    Collections.addAll(
        args,
        row.epoch(),
        row.entries(),
        row.lastEntry(),
        row.standing().messages(),
        row.standing().updated());
    Collections.addAll(args, more);
    Collections.addAll(args, row.key(), before.epoch(), before.entries());
    return args.toArray();
  }

  private static String status(Row row) {
    return row.standing().phase().toString();
  }

  private static @Nullable Long due(Row row) {
    return row.due() == Row.NEVER ? null : row.due();
  }

  private static byte @Nullable [] summary(Row row) {
    return row.standing().outcome() instanceof Outcome outcome
        ? Summaries.write(outcome, row.stalled())
        : null;
  }
}

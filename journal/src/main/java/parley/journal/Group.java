package parley.journal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** Writes the commits of many cells in one transaction, a batch for each statement. */
final class Group {
  private Group() {}

  /** Notes in each commit whether it has passed, or is fenced. */
  static void write(Connection connection, List<Commit> commits) throws SQLException {
    var claims = new EnumMap<Statement, List<@Nullable Object[]>>(Statement.class);
    commits.forEach(commit -> add(Objects.requireNonNull(commit.claim), claims));
    Map<Statement, PrimitiveIterator.OfInt> counts = run(connection, claims);
    var rest = new EnumMap<Statement, List<@Nullable Object[]>>(Statement.class);
    for (Commit commit : commits) {
      commit.passed =
          Objects.requireNonNull(counts.get(Objects.requireNonNull(commit.claim).statement()))
                  .nextInt()
              == 1;
      if (commit.passed) {
        commit.writes.forEach(write -> add(write, rest));
      }
    }
    run(connection, rest);
  }

  private static void add(Commit.Write write, Map<Statement, List<@Nullable Object[]>> batches) {
    batches.computeIfAbsent(write.statement(), _ -> new ArrayList<>()).add(write.args());
  }

  /** Gives, for each batch, how many rows each of its statements has changed. */
  private static Map<Statement, PrimitiveIterator.OfInt> run(
      Connection connection, Map<Statement, List<@Nullable Object[]>> batches) throws SQLException {
    var counts = new EnumMap<Statement, PrimitiveIterator.OfInt>(Statement.class);
    for (var batch : batches.entrySet()) {
      counts.put(
          batch.getKey(),
          Arrays.stream(Database.batch(connection, batch.getKey().sql, batch.getValue()))
              .iterator());
    }
    return counts;
  }

  /** Passes the commits that an earlier attempt has written, although it seemed to fail. */
  static void recognise(Connection connection, List<Commit> commits) throws SQLException {
    for (Commit commit : commits) {
      commit.passed |=
          !Database.query(
                  connection,
                  "select 1 from entries where pk = ?",
                  _ -> true,
                  commit.after().lastEntry())
              .isEmpty();
    }
  }
}

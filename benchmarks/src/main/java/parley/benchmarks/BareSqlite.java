package parley.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Random;

/** The limit for a journal: rows of 100 bytes a second, appended with full sync in WAL mode. */
public final class BareSqlite {
  private static final String SETTINGS =
      "?journal_mode=WAL&synchronous=FULL&fullfsync=true&jdbc.get_generated_keys=false";

  private final Connection database;
  private long appended;

  private BareSqlite(Connection database) {
    this.database = database;
  }

  /** Takes the rows of a commit, and the commits of a sample. */
  public static void main(String[] args) {
    Sampling.report(() -> {
      try (var scratch = new Scratch();
          Connection database =
              DriverManager.getConnection(
                  "jdbc:sqlite:" + scratch.folder.resolve("bare.db") + SETTINGS)) {
        return new BareSqlite(database).rate(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
      }
    });
  }

  private double rate(int rows, int commits) throws Exception {
    expect("pragma journal_mode", "wal");
    expect("pragma synchronous", "2");
    try (var statement = database.createStatement()) {
      statement.execute("create table log (id integer primary key, body blob)");
    }
    database.setAutoCommit(false);
    double rate = Sampling.rate((long) rows * commits, () -> append(rows, commits));
    expect("select count(*) from log", Long.toString(appended));
    return rate;
  }

  private void append(int rows, int commits) throws SQLException {
    var body = new byte[100];
    new Random(1).nextBytes(body);
    try (var insert =
        database.prepareStatement("insert into log (body) values (?)" + ", (?)".repeat(rows - 1))) {
      for (int i = 0; i < commits; i++) {
        for (int row = 1; row <= rows; row++) {
          insert.setBytes(row, body);
        }
        insert.executeUpdate();
        database.commit();
        appended += rows;
      }
    }
  }

  private void expect(String query, String value) throws SQLException {
    try (var statement = database.createStatement();
        var result = statement.executeQuery(query)) {
      Scratch.require(result.next() && result.getString(1).equals(value), query);
    }
  }
}

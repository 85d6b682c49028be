package parley.journal;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Notation;

/** The connections to a journal whose schema is this release's, and the ways to use one. */
final class Database implements AutoCloseable {
  /** The number of the latest migration. */
  static final int VERSION = 1;

  interface Work<T> {
    T with(Connection connection) throws SQLException;
  }

  interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  final Place place;
  private final HikariDataSource pool;

  Database(Place place, boolean create) {
    this.place = place;
    if (create) {
      place.create();
    } else if (place.file() instanceof Path file && !Files.exists(file)) {
      throw absent();
    }
    HikariConfig settings = place.settings();
    settings.setMaximumPoolSize(place.file() == null ? 8 : 4);
    settings.setMinimumIdle(1);
    settings.setConnectionTimeout(5_000);
    try {
      pool = new HikariDataSource(settings);
    } catch (HikariPool.PoolInitializationException e) {
      throw trouble(Objects.requireNonNullElse(e.getCause(), e));
    }
    try {
      prepare(create);
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
  }

  private BadInputException absent() {
    return new BadInputException(null, "there is no journal at " + place, null);
  }

  private void prepare(boolean create) {
    boolean sqlite = place.file() != null;
    List<String> tables =
        query(
            sqlite
                ? "select name from sqlite_schema where type = 'table'"
                : "select table_name from information_schema.tables where table_schema = 'parley'",
            row -> row.getString(1));
    long version =
        tables.contains("parley_schema")
            ? query(
                    "select max(cast(version as integer)) from parley_schema where success",
                    row -> row.getLong(1))
                .getFirst()
            : 0;
    if (version > VERSION) {
      throw new BadInputException(
          null,
          "the journal "
              + place
              + " has version "
              + version
              + ", and this release reads up to "
              + VERSION,
          "use the release of Parley that wrote it; it has not been touched");
    } else if (!tables.isEmpty() && !tables.contains("parley_schema")) {
      throw new BadInputException(null, place + " is a database, but no journal of Parley's", null);
    } else if (version == 0 && !create) {
      throw absent();
    }
    if (sqlite) {
      query("pragma journal_mode = wal", row -> row.getString(1));
    }
    // Flyway takes longer to load than most runs do.
    if (version < VERSION) {
      migrate(sqlite);
    }
  }

  private void migrate(boolean sqlite) {
    var flyway =
        Flyway.configure(Database.class.getClassLoader())
            .loggers("slf4j")
            .dataSource(pool)
            .locations("classpath:parley/journal/migrations")
            .table("parley_schema")
            .placeholders(
                Map.of("key", sqlite ? "integer" : "bigint", "bytes", sqlite ? "blob" : "bytea"));
    try {
      (sqlite ? flyway : flyway.schemas("parley")).load().migrate();
    } catch (FlywayException e) {
      throw trouble(e.getCause() instanceof SQLException cause ? cause : e);
    }
  }

  private JournalException trouble(Throwable cause) {
    return trouble(place, cause);
  }

  static JournalException trouble(Place place, Throwable cause) {
    Throwable plain =
        cause instanceof SQLTransientConnectionException && cause.getCause() != null
            ? cause.getCause()
            : cause;
    String why = String.valueOf(plain.getMessage()).lines().findFirst().orElse("");
    return new JournalException("cannot use the journal " + place + ": " + Notation.clip(why, 300));
  }

  /** Does some work in one transaction. */
  <T> T transaction(Work<T> work) {
    return use(connection -> {
      connection.setAutoCommit(false);
      T result = work.with(connection);
      connection.commit();
      return result;
    });
  }

  <T> T use(Work<T> work) {
    try (Connection connection = pool.getConnection()) {
      try {
        return work.with(connection);
      } catch (SQLException e) {
        // SQLite ends a transaction by itself at some errors. Its driver would then commit each
        // statement alone.
        pool.evictConnection(connection);
        throw e;
      }
    } catch (SQLException e) {
      throw trouble(e);
    }
  }

  <T> List<T> query(String sql, Reader<T> reader, @Nullable Object... args) {
    return use(connection -> query(connection, sql, reader, args));
  }

  static <T> List<T> query(
      Connection connection, String sql, Reader<T> reader, @Nullable Object... args)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, args);
      var all = new ArrayList<T>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          all.add(reader.read(rows));
        }
      }
      return all;
    }
  }

  static int update(Connection connection, String sql, @Nullable Object... args)
      throws SQLException {
    return batch(connection, sql, Collections.singletonList(args))[0];
  }

  /** Runs a statement for each row of arguments, and gives the count of each. */
  static int[] batch(Connection connection, String sql, List<@Nullable Object[]> rows)
      throws SQLException {
    if (rows.isEmpty()) {
      return new int[0];
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (@Nullable Object[] args : rows) {
        bind(statement, args);
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] args)
      throws SQLException {
    for (int i = 0; i < args.length; i++) {
      statement.setObject(i + 1, args[i]);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}

package parley.journal;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.util.DriverDataSource;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.host.PrivateFiles;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;

/**
 * Where a journal is: a SQLite file, or a PostgreSQL address. {@code toString()} has no password.
 */
public final class Place {
  private final @Nullable Path file;
  private final String shown;
  private final HikariConfig settings = new HikariConfig();

  /**
   * Takes a file's name, or {@code postgresql://USER:PASSWORD@HOST:PORT/DATABASE}. With no password
   * there, that is {@code PGPASSWORD}.
   *
   * @throws BadInputException if it is an address of another kind, or malformed
   */
  public Place(String given) {
    if (!given.matches("(?s)(jdbc:.*|[A-Za-z]+://.*)")) {
      file = Path.of(given);
      shown = given;
      // As a URI, no name is taken for a setting or for a database in memory.
      settings.setJdbcUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
      Map.of(
              "synchronous",
              "FULL",
              "fullfsync",
              "true",
              "busy_timeout",
              "10000",
              "secure_delete",
              "true",
              "cache_size",
              "-16000",
              "jdbc.get_generated_keys",
              "false")
          .forEach(settings::addDataSourceProperty);
      return;
    }
    URI address = address(given.replaceFirst("^jdbc:", ""));
    String server =
        address.getHost()
            + (address.getPort() < 0 ? "" : ":" + address.getPort())
            + address.getRawPath();
    file = null;
    shown = "postgresql://" + server;
    settings.setJdbcUrl(
        "jdbc:" + shown + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery()));
    String[] user = Objects.requireNonNullElse(address.getUserInfo(), "").split(":", 2);
    settings.setUsername(user[0].isEmpty() ? System.getenv("PGUSER") : user[0]);
    settings.setPassword(user.length > 1 ? user[1] : System.getenv("PGPASSWORD"));
    Map.of(
            "currentSchema",
            "parley",
            "options",
            "-c synchronous_commit=on",
            "socketTimeout",
            "60",
            "logServerErrorDetail",
            "false")
        .forEach(settings::addDataSourceProperty);
  }

  private static URI address(String given) {
    try {
      var address = new URI(given);
      if (address.getScheme() instanceof String scheme
          && scheme.matches("postgres(ql)?")
          && address.getHost() != null) {
        return address;
      }
    } catch (URISyntaxException malformed) {
      // Its message would show the password.
    }
    throw new BadInputException(
        null,
        "a journal is a file, or an address such as postgresql://USER@HOST:5432/DATABASE",
        "write a character such as @ in a password as %40, or set PGPASSWORD");
  }

  /** Its file, or null if it is PostgreSQL. */
  public @Nullable Path file() {
    return file;
  }

  HikariConfig settings() {
    var copy = new HikariConfig();
    settings.copyStateTo(copy);
    return copy;
  }

  /** A connection of no pool. */
  Connection connect() throws SQLException {
    return new DriverDataSource(
            settings.getJdbcUrl(),
            null,
            settings.getDataSourceProperties(),
            settings.getUsername(),
            settings.getPassword())
        .getConnection();
  }

  /** Makes its file, which only its owner can read, unless there is one. */
  void create() {
    try {
      if (file != null) {
        PrivateFiles.create(file);
      }
    } catch (IOException e) {
      throw new BadInputException(
          null, "cannot make the journal " + this + ": " + SourceFiles.why(e), null);
    }
  }

  @Override
  public String toString() {
    return shown;
  }
}

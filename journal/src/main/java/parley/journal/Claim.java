package parley.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A server's sole use of a journal, until it closes this or dies. Epochs would keep two servers
 * safe, but they would take conversations from each other, and leave questions in doubt.
 */
public final class Claim implements AutoCloseable {
  /** The key of the advisory lock: "parley" in ASCII. */
  private static final long KEY = 0x7061726C6579L;

  private @Nullable FileChannel file;
  private @Nullable Connection connection;

  /**
   * Takes it.
   *
   * @throws IOException if another server has it
   */
  public Claim(Place place) throws IOException {
    boolean taken = false;
    try {
      taken = place.file() instanceof Path path ? lock(path) : lock(place);
    } catch (SQLException e) {
      throw Database.trouble(place, e);
    } finally {
      if (!taken) {
        close();
      }
    }
    if (!taken) {
      throw new IOException("another server has the journal " + place);
    }
  }

  /** With no such folder, opening the journal has the better error. */
  private boolean lock(Path journal) throws IOException {
    if (!Files.isDirectory(journal.toAbsolutePath().resolveSibling(""))) {
      return true;
    }
    file =
        FileChannel.open(
            Path.of(journal + "-server"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    return file.tryLock() != null;
  }

  private boolean lock(Place place) throws SQLException {
    connection = place.connect();
    try (var statement = connection.createStatement()) {
      // Or the lock of a host that has vanished would last for hours.
      statement.execute(
          "set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 3");
    }
    return Database.query(connection, "select pg_try_advisory_lock(?)", it -> it.getBoolean(1), KEY)
        .getFirst();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}

package parley.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A PostgreSQL server of the tests' own, on loopback. */
final class Postgres implements AutoCloseable {
  private final Path home = Files.createTempDirectory("parley-postgres");
  private final int port;
  private int databases;

  Postgres() throws IOException, InterruptedException {
    try (var free = new ServerSocket(0)) {
      port = free.getLocalPort();
    }
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(home.resolve("password"), "p@ss:word");
    run("initdb -D data -U parley -A scram-sha-256 --pwfile password -E UTF8 --no-sync");
    start();
  }

  void start() throws IOException, InterruptedException {
    run(
        "pg_ctl -D data -l log -w start -o '-p "
            + port
            + " -c listen_addresses=127.0.0.1 -c unix_socket_directories='");
  }

  /** Stops it as a crash would. */
  void stop() throws IOException, InterruptedException {
    run("pg_ctl -D data -m immediate stop");
  }

  /** PostgreSQL refuses to run as root, and Debian keeps it off the path. */
  private void run(String command) throws IOException, InterruptedException {
    String line =
        "PATH=$PATH:$(ls -d /usr/lib/postgresql/*/bin 2>/dev/null | tail -n 1); " + command;
    var words =
        new ArrayList<>(
            System.getProperty("user.name").equals("root")
                ? List.of("runuser", "-u", "nobody", "--")
                : List.<String>of());
    words.addAll(List.of("sh", "-c", line));
    Process process =
        new ProcessBuilder(words).directory(home.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  /** The address of a new database. */
  String database() throws SQLException {
    try (var connection =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "parley", "p@ss:word");
        var statement = connection.createStatement()) {
      statement.execute("create database d" + ++databases);
    }
    return "postgresql://parley:p%40ss:word@127.0.0.1:" + port + "/d" + databases;
  }

  @Override
  public void close() throws IOException {
    try {
      stop();
      run("rm -r data log");
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
    Files.delete(home.resolve("password"));
    Files.delete(home);
  }
}

package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import parley.kernel.RecordTerm;
import parley.kernel.Term;
import parley.runtime.Json;

/** A real {@code parley serve}, which a test can kill and start again. */
final class Served implements AutoCloseable {
  static final String TOKEN = "the-owners-token";

  record Reply(int status, Term json) {}

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Path folder;
  private final String before;
  private volatile String address = "";
  Process process;

  /** Takes what stands before the command, such as variables. */
  Served(Path folder, String before) throws IOException {
    this.folder = folder;
    this.before = before;
    start();
  }

  String command() {
    return "PARLEY_TOKEN=%s %s exec ./parley serve '%s' --port 0 --mind worker=worker"
        .formatted(TOKEN, before, folder);
  }

  void start() throws IOException {
    process = Shell.start(command() + " 2>>'" + folder.resolve("log") + "'");
    BufferedReader out = process.inputReader();
    address = out.readLine();
    assertThat(address).as(Files.readString(folder.resolve("log"))).startsWith("http://127.0.0.1:");
  }

  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  /** A GET if there is no body. The status is 0 if no reply comes. */
  Reply send(String path, String body) throws InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create(address + path))
            .header("Authorization", "Bearer " + TOKEN);
    try {
      HttpResponse<byte[]> response =
          client.send(
              (body == null ? request : request.POST(HttpRequest.BodyPublishers.ofString(body)))
                  .build(),
              HttpResponse.BodyHandlers.ofByteArray());
      return new Reply(
          response.statusCode(), Json.read(response.body(), 0, response.body().length));
    } catch (IOException e) {
      return new Reply(0, RecordTerm.EMPTY);
    }
  }

  /** Repeats a request until it is known what has come of it. */
  Reply insist(String path, String body) throws InterruptedException {
    Reply reply = send(path, body);
    while (Set.of(0, 429, 503).contains(reply.status)) {
      Thread.sleep(20);
      reply = send(path, body);
    }
    return reply;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    client.shutdownNow();
  }
}

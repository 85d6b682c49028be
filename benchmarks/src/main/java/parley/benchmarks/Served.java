package parley.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import parley.kernel.Term;

/** {@code ./parley serve} with a scene of {@link Steps}, as users start it. */
final class Served {
  final Path journal;

  private final Scratch scratch;
  private final String token = UUID.randomUUID().toString();

  /** Builds Parley if it must, so that no launch includes that. */
  Served(Scratch scratch, Path scene) throws Exception {
    this.scratch = scratch;
    this.journal = scratch.folder.resolve("journal.db");
    Files.copy(scene, scratch.folder.resolve(Steps.NAME + ".map"));
    Table.output(List.of("./parley", "--version"));
  }

  /** Gives its address, once it listens. */
  URI launch(String javaOptions, String... options) throws IOException {
    var command = new ArrayList<>(List.of("./parley", "serve", scratch.folder.toString()));
    command.addAll(List.of("--port", "0", "--journal", journal.toString()));
    command.addAll(List.of(options));
    var builder = new ProcessBuilder(command);
    builder.environment().put("PARLEY_TOKEN", token);
    builder.environment().put("PARLEY_JAVA_OPTIONS", javaOptions);
    String address = scratch.start(builder).inputReader().readLine();
    return URI.create(Objects.requireNonNull(address, "the server has not started"));
  }

  HttpLine connect(URI address) throws IOException {
    return new HttpLine(address, token);
  }

  /** Answers a question of the scene, and gives how its conversation then stands. */
  static Term answer(HttpLine line, String question, long count) throws IOException {
    return line.post("/questions/" + question + "/answer", "{\"value\":" + count + "}");
  }

  static void requireDone(Term conversation, long steps) {
    Scratch.require(
        conversation.field("status").asText().equals("done")
            && conversation.field("results").field("count").asLong() == steps,
        conversation);
  }
}

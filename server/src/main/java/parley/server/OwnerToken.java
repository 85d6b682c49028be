package parley.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import parley.host.PrivateFiles;
import parley.journal.Tokens;

/** The token of whoever runs a server, where none is given. */
public final class OwnerToken {
  private OwnerToken() {}

  /** The token in a file, which is made, for its owner's eyes alone, if it has none. */
  public static String in(Path file) throws IOException {
    PrivateFiles.create(file);
    if (Files.readString(file).isBlank()) {
      Files.writeString(file, Tokens.fresh() + "\n");
    }
    return Files.readString(file).replace("\uFEFF", "").strip();
  }
}

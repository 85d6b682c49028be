package parley.aide.trust;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;

/** A file of {@code name = value} lines that only its owner may read. */
final class KeyFile {
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private final Path path;
  private final Properties fields = new Properties();

  KeyFile(Path path) {
    this.path = path;
    String text = SourceFiles.read(path).text();
    try {
      fields.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      throw damaged(String.valueOf(e.getMessage()));
    }
  }

  /** Reads one of the owner's files, which is made first if it is missing. */
  static KeyFile readOrMake(Path path, Supplier<String> text) {
    try {
      if (!Files.exists(path)) {
        Files.createDirectories(folder(path), PosixFilePermissions.asFileAttribute(PRIVATE));
        create(path, text.get());
      }
      if (!PRIVATE.containsAll(Files.getPosixFilePermissions(path))) {
        throw new BadInputException(
            null, "other users can read or change " + path, "run: chmod 600 " + path);
      }
    } catch (IOException e) {
      throw new BadInputException(
          null,
          "cannot make " + path + ": " + SourceFiles.why(e),
          "set PARLEY_HOME to a folder that you can write to");
    }
    return new KeyFile(path);
  }

  /** Writes a file that appears whole or not at all. Returns false if one is there already. */
  static boolean create(Path path, String text) throws IOException {
    // A temporary file is private from its start, and a link never replaces another's file.
    Path draft = Files.createTempFile(folder(path), ".parley", null);
    try {
      Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.createLink(path, draft);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } finally {
      Files.delete(draft);
    }
  }

  private static Path folder(Path file) {
    return file.toAbsolutePath().resolveSibling("");
  }

  <T> T field(String name, Function<String, T> parse) {
    String value = fields.getProperty(name);
    if (value == null) {
      throw damaged("it has no " + name);
    }
    try {
      return parse.apply(value.strip());
    } catch (IllegalArgumentException e) {
      throw damaged("its " + name + " cannot be read");
    }
  }

  byte[] bytes(String name) {
    return field(name, Base64.getDecoder()::decode);
  }

  BadInputException damaged(String how) {
    return new BadInputException(
        null, path + " is damaged, or is another kind of file: " + how, null);
  }
}

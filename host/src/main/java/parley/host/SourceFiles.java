package parley.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Limits;
import parley.kernel.Source;
import parley.kernel.Spelling;

/** Reads the files that users write. */
public final class SourceFiles {
  private SourceFiles() {}

  /**
   * Reads a file of UTF-8 text.
   *
   * @throws BadInputException if it is missing, unreadable, too large or not UTF-8
   */
  public static Source read(Path file) {
    byte[] bytes;
    try (var in = Files.newInputStream(file)) {
      bytes = in.readNBytes(Limits.SOURCE_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw new BadInputException(null, "there is no file " + file, neighbour(file));
    } catch (IOException e) {

      throw new BadInputException(null, "cannot read " + file + ": " + why(e), null);
    }
    if (bytes.length > Limits.SOURCE_BYTES) {
      throw new BadInputException(
          null, file + " is larger than the limit of " + (Limits.SOURCE_BYTES >> 20) + " MB", null);
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    var source = new Source(file.toString(), text);
    if (text.indexOf(0) >= 0 || !Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes)) {
      int bad = source.text().indexOf('\uFFFD');
      int at = bad >= 0 ? bad : source.text().indexOf(0);
      throw new BadInputException(
          source.span(at, at + 1), "this file is not UTF-8 text", "save it again as UTF-8");
    }
    return source;
  }

  /** What went wrong with a file, where the exception itself would give no more than its name. */
  public static String why(IOException trouble) {
    return switch (trouble) {
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException _ -> "there is no such folder";
      case FileAlreadyExistsException other -> other.getFile() + " is no folder";
      default -> String.valueOf(trouble.getMessage());
    };
  }

  private static @Nullable String neighbour(Path missing) {
    Path name = missing.getFileName();
    String[] others = missing.toAbsolutePath().resolveSibling("").toFile().list();
    if (name == null || others == null) {
      return null;
    }
    return List.of(others).contains(name + ".map")
        ? "did you mean " + name + ".map?"
        : Spelling.suggest(name, Arrays.stream(others).sorted().toList());
  }
}

package parley.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.kernel.Spelling;

/** The protocols that come with Parley, each of which can be used by its name. */
public final class Library {
  private Library() {}

  /** Their names, in the order of the library's own index. */
  public static List<String> names() {
    return Pattern.compile("\\]\\(([a-z-]+)\\.map\\)")
        .matcher(resource("protocols/README.md"))
        .results()
        .map(link -> link.group(1))
        .distinct()
        .toList();
  }

  /** Whether a path stands for one of them: it is just a name, and no file has it. */
  public static boolean has(Path fileOrName) {
    return fileOrName.toString().matches("[a-z-]+")
        && !Files.isRegularFile(fileOrName)
        && names().contains(fileOrName.toString());
  }

  /**
   * Reads a file, or the protocol that a path {@linkplain #has stands for}.
   *
   * @throws BadInputException if it is neither, or the file cannot be read
   */
  public static Source read(Path fileOrName) {
    String name = fileOrName.toString();
    if (has(fileOrName)) {
      return new Source(name, resource("protocols/" + name + ".map"));
    } else if (!Files.exists(fileOrName) && !Files.exists(Path.of(name + ".map"))) {
      String stem = name.replaceFirst("\\.map$", "");
      String hint =
          names().contains(stem) ? "did you mean " + stem + "?" : Spelling.suggest(stem, names());
      if (hint != null) {
        throw new BadInputException(
            null, "there is no file " + name, hint + " It is in the library.");
      }
    }
    return SourceFiles.read(fileOrName);
  }

  static String resource(String file) {
    try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

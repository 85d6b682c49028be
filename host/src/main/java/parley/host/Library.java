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
        .matcher(resource("README.md"))
        .results()
        .map(link -> link.group(1))
        .distinct()
        .toList();
  }

  /** Whether a path stands for one of them: it is just a name, and no file or folder has it. */
  public static boolean has(Path fileOrName) {
    return isName(fileOrName) && names().contains(fileOrName.toString());
  }

  private static boolean isName(Path path) {
    return path.toString().matches("[a-z-]+") && !Files.exists(path);
  }

  /**
   * Reads a file, or the protocol that a path {@linkplain #has stands for}.
   *
   * @throws BadInputException if it is neither, or the file cannot be read
   */
  public static Source read(Path fileOrName) {
    String name = fileOrName.toString();
    if (has(fileOrName)) {
      return new Source(name, resource(name + ".map"));
    } else if (isName(fileOrName) && !Files.exists(Path.of(name + ".map"))) {
      throw new BadInputException(
          null,
          "there is no file " + name + ", and no protocol of that name in the library",
          Spelling.suggestOrList(name, names()));
    }
    return SourceFiles.read(fileOrName);
  }

  private static String resource(String file) {
    try (InputStream in =
        Objects.requireNonNull(Library.class.getResourceAsStream("protocols/" + file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package parley.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import parley.bdi.plans.Plans;
import parley.bdi.plans.Platform;
import parley.commitments.Machine;
import parley.kernel.BadInputException;

/**
 * The folder that holds the plans of a machine. Each generated file starts with a checksum of
 * itself, so that one which a person has written or changed is never replaced.
 */
public final class PlanFolder {
  private static final String MARK =
      "Written by `parley plans`; your own part goes in own/. Checksum ";

  /** Without this, Jason opens a window. */
  private static final String LOGGING =
      """
      handlers = java.util.logging.ConsoleHandler
      java.util.logging.ConsoleHandler.formatter = jason.runtime.MASConsoleLogFormatter
      """;

  private final Path folder;
  private final Map<Path, String> generated = new LinkedHashMap<>();
  private final Map<Path, String> own = new LinkedHashMap<>();

  /**
   * Maps a machine, and writes nothing yet.
   *
   * @throws BadInputException if it has a name or a number that AgentSpeak cannot keep
   */
  public PlanFolder(Machine machine, Platform platform, Path folder) {
    this.folder = folder;
    var plans = new Plans(machine.rules(), platform);
    List<String> agents = plans.agents();
    for (int seat = 0; seat < agents.size(); seat++) {
      add(agents.get(seat) + ".asl", plans.role(seat));
      own.put(folder.resolve(Plans.OWN + agents.get(seat) + ".asl"), plans.own(seat));
    }
    if (platform == Platform.JASON) {
      add(
          "main.mas2j",
          "MAS main {\n  agents: " + String.join("; ", agents) + ";\n  aslSourcePath: \".\";\n}\n");
      add("logging.properties", LOGGING);
    }
    plans.library().forEach(name -> add(Plans.LIBRARY + name, Library.resource("plans/" + name)));
  }

  private void add(String name, String text) {
    generated.put(
        folder.resolve(name),
        (name.endsWith(".properties") ? "# " : "// ") + MARK + checksum(text) + "\n" + text);
  }

  private static String checksum(String text) {
    var sum = new CRC32();
    sum.update(text.replace("\r\n", "\n").getBytes(StandardCharsets.UTF_8));
    return HexFormat.of().toHexDigits((int) sum.getValue());
  }

  private static boolean isAsWritten(Path file) throws IOException {
    String[] parts = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).split("\r?\n", 2);
    return parts.length == 2 && parts[0].endsWith(MARK + checksum(parts[1]));
  }

  /**
   * Writes the files, and deletes those of an earlier time that are no longer needed. Returns those
   * that it wrote.
   *
   * @throws BadInputException if a person's work is in the way; nothing is then written
   */
  public List<Path> write() throws IOException {
    for (Path file : generated.keySet()) {
      if (Files.exists(file) && !isAsWritten(file)) {
        throw new BadInputException(
            null,
            file + " is not as `parley plans` left it, and would be lost",
            "move what you want to keep into " + folder.resolve(Plans.OWN) + ", and delete it");
      }
    }
    var wanted = new LinkedHashMap<>(generated);
    own.forEach((file, text) -> wanted.compute(file, (_, _) -> Files.exists(file) ? null : text));
    for (String part : List.of(Plans.OWN, Plans.LIBRARY)) {
      Files.createDirectories(folder.resolve(part));
    }
    for (Map.Entry<Path, String> file : wanted.entrySet()) {
      Files.writeString(file.getKey(), file.getValue());
    }
    for (Path place : List.of(folder, folder.resolve(Plans.LIBRARY))) {
      try (var files = Files.newDirectoryStream(place, "*.{asl,mas2j,properties}")) {
        for (Path file : files) {
          if (!generated.containsKey(file) && Files.isRegularFile(file) && isAsWritten(file)) {
            Files.delete(file);
          }
        }
      }
    }
    return List.copyOf(wanted.keySet());
  }
}

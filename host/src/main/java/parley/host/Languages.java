package parley.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import parley.bdi.Player;
import parley.commitments.Machine;
import parley.kernel.BadInputException;
import parley.kernel.Name;
import parley.kernel.Source;
import parley.kernel.steering.Explorable;
import parley.scenes.Scene;

/** Compiles a protocol in whichever language it is written. */
public final class Languages {
  private Languages() {}

  /** The name of the AgentSpeak or STROBE agent in a file. */
  public static String agentName(Path file) {
    return Name.normal(file.toFile().getName().replaceFirst("(?i)\\.(asl|scm)$", ""));
  }

  /**
   * Reads a file that AgentSpeak includes: beside the one that names it or, failing that, in the
   * present folder.
   *
   * @throws BadInputException if that fails
   */
  public static Source included(String name, Source from) {
    Path beside = Path.of(from.name()).resolveSibling(name);
    return SourceFiles.read(
        Files.exists(beside) || !Files.exists(Path.of(name)) ? beside : Path.of(name));
  }

  /**
   * Compiles an agent for a role of a machine.
   *
   * @throws BadInputException if its file cannot be read, or has errors
   */
  public static Player player(Machine machine, Path file) {
    return new Player(machine, SourceFiles.read(file), Languages::included);
  }

  /** Whether a file's name says that it holds a commitment machine. */
  public static boolean isMachine(String fileName) {
    return fileName.matches("(?is).*\\.cm");
  }

  /** Whether a file's name says that it holds a protocol. */
  public static boolean isProtocol(String fileName) {
    return fileName.matches("(?is).*\\.(map|cm)");
  }

  /**
   * Compiles a {@code .cm} file as a commitment machine, and any other as a scene.
   *
   * @param cast how many agents some roles of a scene have
   * @throws BadInputException if it has errors
   */
  public static Explorable compile(Source source, Map<String, Integer> cast) {
    if (source.name().matches("(?is).*\\.asl")) {
      throw new BadInputException(
          null,
          source.name() + " is an agent, and no protocol",
          "run it with parley agents, or make it a mind with --mind WHO=FILE");
    } else if (!isMachine(source.name())) {
      return Scene.compile(source, cast);
    } else if (!cast.isEmpty()) {
      throw new BadInputException(
          null, "each role of a machine is one agent, so it takes no cast", null);
    }
    return Machine.compile(source);
  }
}

package parley.host;

import java.util.Map;
import parley.commitments.Machine;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.kernel.steering.Explorable;
import parley.scenes.Scene;

/** Compiles a protocol in whichever language it is written. */
public final class Languages {
  private Languages() {}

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
    if (!source.name().matches("(?is).*\\.cm")) {
      return Scene.compile(source, cast);
    } else if (!cast.isEmpty()) {
      throw new BadInputException(
          null, "each role of a machine is one agent, so it takes no cast", null);
    }
    return Machine.compile(source);
  }
}

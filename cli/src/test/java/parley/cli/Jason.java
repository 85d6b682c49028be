package parley.cli;

import java.nio.file.Path;

/** The real Jason 3.3. */
final class Jason {
  private Jason() {}

  /** Runs the project {@code main.mas2j} in a folder. */
  static Shell.Result run(Path folder) throws Exception {
    return Shell.run(
        "cd '%s' && timeout 30 \"$java\" -XX:TieredStopAtLevel=1 -cp '%s' jason.infra.local.RunLocalMAS main.mas2j --no-net"
            .formatted(folder, System.getProperty("java.class.path")));
  }
}

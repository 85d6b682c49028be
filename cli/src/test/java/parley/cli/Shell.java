package parley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Runs shell commands from the root of the checkout, where {@code $java} is this JDK's. */
final class Shell {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** Spares a short process the optimising compiler, which would take most of its time. */
  static final String QUICK = "-XX:TieredStopAtLevel=1";

  record Result(int status, String output) {}

  private Shell() {}

  static Process start(String command) throws IOException {
    var builder =
        new ProcessBuilder("sh", "-c", command).directory(ROOT.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .put("java", Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.environment().put("PARLEY_JAVA_OPTIONS", QUICK);
    builder.environment().put("root", ROOT.toString());
    builder.environment().put("PARLEY_HOME", ROOT.resolve("cli/target/home").toString());
    builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    process.getOutputStream().close();
    return process;
  }

  static Result run(String command) throws Exception {
    Process process = start(command);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), output);
  }

  /** Lets the launcher build, so that no test sees it say so. */
  static void build() throws Exception {
    assertThat(run("./parley --version").output()).endsWith("parley 0.1.0\n");
  }
}

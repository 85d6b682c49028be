package parley.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Runs a few typical commands, so that the JDK can record them in its start-up cache. */
public final class Rehearsal {
  private Rehearsal() {}

  /** Takes the folder of the examples. */
  public static void main(String[] args) {
    String clinic = Path.of(args[0], "clinic.map").toString();
    String research = Path.of(args[0], "fan-out.map").toString();
    rehearse("run", clinic);
    rehearse("run", clinic, "--json", "--budget", "messages=1");
    rehearse("run", research, "--random", "1", "--cast", "worker=3", "--input", "tasks=[a, b]");
    rehearse("run", research, "--random", "1", "--repeat", "20000", "--quiet", "--json");
    rehearse("run", research);
    rehearse("run", "--help");
    rehearse("check", clinic, research, "two-phase-commit", "writer-critic");
    rehearse("check", "contract-net", "--cast", "bidder=5", "--json");
    rehearse("check", clinic, "--simulate", "10");
  }

  private static void rehearse(String... args) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Main.run(new Console(InputStream.nullInputStream(), nowhere, nowhere, false, false), args);
  }
}

package parley.runtime.process;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * A shell that ends one child, and all that it started, when its pipe from Parley closes. The
 * kernel closes that pipe however Parley ends, so this works after SIGKILL too.
 *
 * <p>It signals the child's process group and, where there is a {@code /proc}, every process that
 * has inherited the child's mark in its environment, which catches those that left the group.
 */
final class Watchdog {
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      read -r group
      read -r never
      signal() {
        sent=1
        [ -n "$group" ] && kill -s "$1" -- "-$group" && sent=0
        for file in $(grep -lsF "$0=" /proc/[0-9]*/environ); do
          file=${file#/proc/}
          kill -s "$1" "${file%/environ}" && sent=0
        done
        return $sent
      }
      signal TERM || exit 0
      sleep 0.2
      signal KILL && signal KILL
      """;

  private final Process shell;

  /** Starts before the child does, so that there is no moment at which the child is unwatched. */
  Watchdog(String mark) throws IOException {
    shell =
        new ProcessBuilder(inOwnGroup("/bin/sh", "-c", SCRIPT, mark))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
  }

  /** A command that runs as the leader of a new process group, under the same process id. */
  static List<String> inOwnGroup(String... command) {
    var whole = new ArrayList<String>();
    whole.addAll(
        onPath("setsid") ? List.of("setsid") : List.of("perl", "-e", "setpgrp; exec @ARGV", "--"));
    whole.addAll(List.of(command));
    return whole;
  }

  static boolean onPath(String program) {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    for (String folder : path.split(File.pathSeparator, -1)) {
      if (Files.isExecutable(Path.of(folder, program))) {
        return true;
      }
    }
    return false;
  }

  void watch(Process child) throws IOException {
    shell.getOutputStream().write((child.pid() + "\n").getBytes(StandardCharsets.US_ASCII));
    shell.getOutputStream().flush();
  }

  /** Ends the child and its descendants now, and waits for that. */
  void release() throws InterruptedException {
    try {
      shell.getOutputStream().close();
    } catch (IOException gone) {
      // Someone else has killed it. The caller still ends the child itself.
    }
    shell.waitFor(5, TimeUnit.SECONDS);
  }
}

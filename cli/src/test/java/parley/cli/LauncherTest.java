package parley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real command, in a process of its own. */
class LauncherTest {
  @TempDir Path folder;

  @BeforeAll
  @Timeout(600)
  static void build() throws Exception {
    Shell.build();
  }

  @Test
  void runsFromAnyFolderThroughALinkInAnyLocale() throws Exception {
    Files.writeString(
        folder.resolve("t.map"), "input n -> text T[{%a}, {!A}, agent(!A, %a) = result(r, n())]");
    Files.writeString(
        folder.resolve("go"),
        "mkdir 'é x' && mv t.map 'é x' && ln -s \"$root/parley\" p && LC_ALL=C JAVA_HOME=/nowhere PARLEY_JDKS=\"${java%/*/bin/java}\" ./p run 'é x/t.map' --input n=診察");
    assertThat(Shell.run("cd '" + folder + "' && sh go"))
        .isEqualTo(new Shell.Result(0, "done: 0 messages, r = \"診察\"\n"));
  }

  @Test
  void withNoJdk25ItSaysHowToGetOne() throws Exception {
    Path old = Files.createDirectories(folder.resolve("old/bin"));
    Files.writeString(old.resolve("javac"), "").toFile().setExecutable(true);
    Files.writeString(old.resolveSibling("release"), "JAVA_VERSION=\"17.0.15\"\n");
    var result =
        Shell.run(
            "JAVA_HOME='%1$s/old' PARLEY_JDKS='%1$s' PATH=/nowhere ./parley --help"
                .formatted(folder));
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.output()).contains("needs a JDK 25", "apt install", "JAVA_HOME");
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "TERM"})
  void noChildOrGrandchildOutlivesParley(String signal) throws Exception {
    Files.writeString(
        folder.resolve("wrapper.sh"),
        "trap '' TERM; sleep 600 & python3 -c 'import time; open(\"up\", \"w\"); time.sleep(600)'; sleep 600");
    Process parley =
        Shell.start(
            "cd '"
                + folder
                + "' && exec \"$root/parley\" run \"$root/examples/clinic.map\" --mind 'doctor=exec:sh wrapper.sh'");
    while (!Files.exists(folder.resolve("up"))) {
      Thread.sleep(10);
    }
    List<ProcessHandle> family = parley.descendants().toList();
    assertThat(family).hasSizeGreaterThanOrEqualTo(4);
    Shell.run("kill -s " + signal + " " + parley.pid());
    String output = new String(parley.getInputStream().readAllBytes(), UTF_8);
    // A zombie counts as alive, but has no command.
    while (family.stream().anyMatch(each -> each.isAlive() && each.info().command().isPresent())) {
      Thread.sleep(10);
    }
    assertThat(output.endsWith("cancelled: 1 message\n"))
        .as(output)
        .isEqualTo(signal.equals("TERM"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void moreConversationsThanTheHeapHoldsAreRefused(int cores) throws Exception {
    var result =
        Shell.run(
            "PARLEY_JAVA_OPTIONS='-Xmx100m -XX:ActiveProcessorCount="
                + cores
                + "' ./parley run benchmarks/scenes/parked.map --repeat 5000000 --quiet");
    assertThat(result.output())
        .contains("the Java heap is nearly full")
        .doesNotContain("OutOfMemory");
    assertThat(result.status()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"100000, 100", "3000000, 3"})
  void conversationsThatFillTheHeapEndWithAnError(int size, int count) throws Exception {
    Files.writeString(
        folder.resolve("t.map"),
        "T[{%a}, {!A}, agent(!A, %a) = $l = for $_i in range(1, "
            + size / 100_000
            + ") ($r = range(1, 100000)) yield $r then waitfor fail() timeout 5s (size($l))]");
    var result =
        Shell.run(
            "PARLEY_JAVA_OPTIONS=-Xmx128m ./parley run '"
                + folder
                + "/t.map' --quiet --repeat "
                + count);
    assertThat(result.output())
        .contains("the Java heap is nearly full")
        .doesNotContain("OutOfMemory");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void childrenDoNotInheritParleysSecrets() throws Exception {
    var result =
        Shell.run(
            "PARLEY_TOKEN=s1 OPENAI_API_KEY=s2 ANTHROPIC_API_KEY=s3 OTHER=kept ./parley run examples/clinic.map"
                + " --mind 'doctor=exec:echo \"<$PARLEY_TOKEN$OPENAI_API_KEY$ANTHROPIC_API_KEY$OTHER>\" >&2'");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.output()).contains("stderr: <kept>");
  }

  @Test
  void aReaderThatHasSeenEnoughEndsTheRunQuietly() throws Exception {
    Files.writeString(
        folder.resolve("t.map"),
        "T[{%a}, {!A}, agent(!A, %a) = m() => agent(!A, _) then m() <= agent(_, _) then agent()]");
    assertThat(
            Shell.run(
                    "./parley run '"
                        + folder
                        + "/t.map' --budget messages=999999999999 | head -n 1")
                .output())
        .isEqualTo("!A -> !A  m()\n");
  }
}

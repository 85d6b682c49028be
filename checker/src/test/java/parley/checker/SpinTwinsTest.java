package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the checker to SPIN, on scenes and their twins in Promela: each with a slip, and mended.
 */
class SpinTwinsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          look-once        | failed  | assertion violated | = note() <= agent(!Writer, %writer) | = waitfor (note() <= agent(!Writer, %writer))
          late-bid         | stuck   | invalid end state  | timeout 200ms (e)                   | timeout idle (e)
          answer-too-early | unread  | assertion violated | '  waitfor (\n    report($symptoms) <= agent(!Pat, %patient) then' | waitfor (report($symptoms) <= agent(!Pat, %patient)) then (
          pass-the-ticket  | endless | non-progress cycle | technical, legal}                   | technical}
          """)
  void bothFindTheSlipAndProveTheMend(
      String name, String kind, String complaint, String slip, String mend) throws Exception {
    String text = Files.readString(Scenes.CASES.resolve(name + ".map"));
    assertThat(text).contains(slip);
    compare(name, text, text.replace(slip, mend), kind, complaint);
  }

  @Test
  void bothSeeACoordinatorIgnoreANo() throws Exception {
    String text = Files.readString(Scenes.CASES.resolve("two-phase-commit.map"));
    compare(
        "two-phase-commit",
        text.replace("$rest, abort", "$rest, $outcome"),
        text,
        "failed",
        "assertion violated");
  }

  private void compare(String name, String faulty, String mended, String kind, String complaint)
      throws Exception {
    Files.copy(Path.of("src/test/resources/twins", name + ".pml"), folder.resolve("twin.pml"));
    boolean cycles = kind.equals("endless");
    assertThat(Scenes.kinds(Checker.of(Scenes.compile(faulty)).all().check()))
        .containsExactly(kind);
    assertThat(spin("", cycles)).contains("pan:1: " + complaint, "errors: 1");
    assertThat(Checker.of(Scenes.compile(mended)).all().check().verdict()).isEqualTo(Verdict.OK);
    assertThat(spin("-DMENDED", cycles))
        .contains("errors: 0")
        .doesNotContain("too small", "not completed");
  }

  private String spin(String defines, boolean cycles) throws Exception {
    String command =
        "spin "
            + defines
            + " -a twin.pml && gcc -w "
            + (cycles ? "-DNP" : "-DSAFETY")
            + " -o pan pan.c && ./pan -w16"
            + (cycles ? " -l" : "");
    Process process =
        new ProcessBuilder("sh", "-c", command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return output;
  }
}

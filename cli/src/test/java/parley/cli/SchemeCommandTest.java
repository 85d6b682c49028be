package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemeCommandTest {
  private static final Path PROGRAMS = Shell.ROOT.resolve("cli/src/test/resources/scheme");

  @TempDir private Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"numbers", "data", "control", "macros", "libraries"})
  void aProgramPrintsWhatItDoesOnGuile(String name) throws Exception {
    Path own = PROGRAMS.resolve(name + ".scm");
    Path program =
        name.equals("libraries")
            ? own
            : file(
                "p.scm", Files.readString(PROGRAMS.resolve("prelude.scm")) + Files.readString(own));
    Shell.Result guile =
        Shell.run(
            "LC_ALL=C.UTF-8 guile --r7rs --no-auto-compile -L '%s' '%s' 2>/dev/null"
                .formatted(PROGRAMS, program));
    assertThat(guile.status()).isZero();
    assertThat(Invocation.of("scheme", program)).isEqualTo(new Invocation(0, guile.output(), ""));
  }

  @Test
  void aProgramHasFilesArgumentsAndAStatus() throws IOException {
    file("part.scm", "\uFEFF(define é 1)\r\n");
    Path program =
        file(
            "p.scm",
            """
            (include "part.scm")
            (define name (cadr (command-line)))
            (with-output-to-file name (lambda () (write (list é "x"))))
            (write (call-with-input-file name read))
            (delete-file name)
            (write (guard (e ((file-error? e) (file-exists? name))) (open-input-file name)))
            (write (read-line))
            (dynamic-wind list (lambda () (exit 7)) (lambda () (display "bye")))
            """);
    assertThat(Invocation.typed("a line\r\n", "scheme", program, folder.resolve("data")))
        .isEqualTo(new Invocation(7, "(1 \"x\")#f\"a line\"bye", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "(display 1) (car 2) # 1 # 1 # p.scm:1:13: error: car",
        "(display 1) (car # 2 # '' # p.scm:1:13: error: this list has no end",
        "(let f () (+ 1 (f))) # 3 # '' # calls nest deeper than the limit"
      })
  void anErrorEndsAProgram(String program, int status, String out, String err) throws IOException {
    Invocation run = Invocation.of("scheme", file("p.scm", program));
    assertThat(run).returns(status, Invocation::status).returns(out, Invocation::out);
    assertThat(run.err()).contains(err);
  }

  @Test
  void withNoFileItShowsEachValueAndGoesOnAfterAnError() {
    Invocation run =
        Invocation.typed(
            "(define (f x)\n  ; (\n  (list x #\\( \")\"))\n(car 1)\n(f (amb 1 2)) (try-again)\n",
            "scheme");
    assertThat(run)
        .returns(1, Invocation::status)
        .returns("(1 #\\( \")\")\n(2 #\\( \")\")\n", Invocation::out);
  }

  @Test
  void atATerminalALineCanBeEditedAndARunawayInterrupted() throws Exception {
    Shell.build();
    String script =
        """
        import fcntl, os, pty, select, struct, termios, time
        pid, fd = pty.fork()
        if pid == 0:
            os.environ['TERM'] = 'xterm'
            os.execv('./parley', ['./parley', 'scheme'])
        fcntl.ioctl(fd, termios.TIOCSWINSZ, struct.pack('4H', 24, 100, 0, 0))
        def until(text):
            seen = b''
            while text not in seen:
                assert select.select([fd], [], [], 30)[0], seen
                seen += os.read(fd, 999)
        until(b'> ')
        for typed, shown in [(b'(* 6\\r7)\\r', b'42'), (b'(string-len\\t"abcde" )\\r', b'5\\r'), (b'(begin (display (* 9 9)) (let f () (f)))\\r', b'81'), (b'\\x03', b'interrupted')]:
            time.sleep(0.3)
            os.write(fd, typed)
            until(shown)
        time.sleep(0.3)
        os.write(fd, b'\\x04')
        print(os.waitpid(pid, 0)[1])
        """;
    assertThat(Shell.run("python3 " + file("t.py", script)).output()).isEqualTo("0\n");
  }
}

package parley.cli;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;
import parley.runtime.Json;

/** The standard streams. Results are buffered, but never overtaken by a prompt or a diagnostic. */
final class Console {
  final InputStream in;
  final OutputStream out;
  final PrintWriter err;

  /** Whether a person is at the other end of {@link #in}. */
  final boolean terminal;

  /** Whether {@link #err} is a terminal. */
  final boolean watched;

  private volatile @Nullable IOException trouble;

  Console(
      InputStream in,
      OutputStream results,
      OutputStream errors,
      boolean terminal,
      boolean watched) {
    this.watched = watched;
    this.in = in;
    this.terminal = terminal;
    this.out = new BufferedOutputStream(results, 1 << 16);
    var afterResults =
        new FilterOutputStream(errors) {
          @Override
          public void write(byte[] bytes, int start, int length) throws IOException {
            Console.this.flush();
            errors.write(bytes, start, length);
          }
        };
    this.err = new PrintWriter(afterResults, true, StandardCharsets.UTF_8);
  }

  /** Writes a line to standard error. */
  void say(String line) {
    err.println(line);
  }

  /** Writes to standard output, in one piece. */
  void result(byte[] bytes) {
    try {
      if (trouble == null) {
        out.write(bytes);
      }
    } catch (IOException e) {
      trouble = e;
    }
  }

  /** Writes a line to standard output. */
  void line(String line) {
    result((line + "\n").getBytes(StandardCharsets.UTF_8));
  }

  /** Prints a line of JSON. */
  void json(Term value) {
    result(Json.line(value));
  }

  /** Flushes. Returns the status of a command, unless its results could not be written. */
  int finish(int status) {
    flush();
    if (!(trouble instanceof IOException e)) {
      return status;
    }
    // A reader such as `head` that has seen enough wants no complaint.
    if (!"Broken pipe".equals(e.getMessage())) {
      say("error: cannot write to standard output: " + e.getMessage());
    }
    return ExitStatus.INCOMPLETE;
  }

  void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      trouble = e;
    }
  }

  /** Why standard output cannot be written, if it cannot. */
  @Nullable IOException trouble() {
    return trouble;
  }
}

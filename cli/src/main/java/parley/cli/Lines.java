package parley.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/** The lines of standard input. At a terminal they can be edited, and have a history. */
final class Lines implements AutoCloseable {
  /** The characters of one line. */
  static final int LENGTH = 16 << 20;

  private final Console console;
  private final BufferedReader plain;
  private final @Nullable LineReader editor;

  /**
   * Takes the words that the tab key completes, and what Ctrl-C does while no line is being typed.
   */
  Lines(Console console, boolean edited, Supplier<Collection<String>> words, Runnable interrupt)
      throws IOException {
    this.console = console;
    this.plain = new BufferedReader(new InputStreamReader(console.in, StandardCharsets.UTF_8));
    this.editor = edited ? editor(words, interrupt) : null;
  }

  private static LineReader editor(Supplier<Collection<String>> words, Runnable interrupt)
      throws IOException {
    Terminal terminal =
        TerminalBuilder.builder().system(true).dumb(true).encoding(StandardCharsets.UTF_8).build();
    terminal.handle(Terminal.Signal.INT, _ -> interrupt.run());
    var parser =
        new DefaultParser() {
          @Override
          public boolean isDelimiterChar(CharSequence buffer, int position) {
            return " \t()'`".indexOf(buffer.charAt(position)) >= 0;
          }
        };
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .parser(parser.quoteChars(new char[0]).escapeChars(new char[0]))
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
        .completer(
            (_, _, candidates) -> words.get().forEach(word -> candidates.add(new Candidate(word))))
        .build();
  }

  /** Whether more has come than has been read. */
  boolean isReady() throws IOException {
    return editor == null && plain.ready();
  }

  /**
   * The next line without its end, or null at the end of the input.
   *
   * @throws CancellationException if the person has pressed Ctrl-C
   */
  @Nullable String next(String prompt) {
    try {
      if (!isReady()) {
        console.flush();
      }
      return editor != null ? editor.readLine(prompt) : bounded();
    } catch (EndOfFileException e) {
      return null;
    } catch (UserInterruptException e) {
      throw new CancellationException();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable String bounded() throws IOException {
    var line = new StringBuilder();
    int c = plain.read();
    for (; c >= 0 && c != '\n'; c = plain.read()) {
      if (line.append((char) c).length() > LENGTH) {
        throw new LimitException(
            "a line of the input is longer than the limit of "
                + Limits.show(LENGTH)
                + " characters");
      }
    }
    return c < 0 && line.isEmpty()
        ? null
        : line.substring(
            0, line.length() - (!line.isEmpty() && line.charAt(line.length() - 1) == '\r' ? 1 : 0));
  }

  /** Writes a line of results, above the one that is being typed. */
  void show(String line) {
    if (editor != null) {
      editor.printAbove(line);
    } else {
      console.line(line);
    }
  }

  @Override
  public void close() throws IOException {
    if (editor != null) {
      editor.getTerminal().close();
    }
  }
}

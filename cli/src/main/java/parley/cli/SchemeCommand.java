package parley.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import parley.host.Heap;
import parley.host.SchemeHost;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;
import parley.kernel.LimitException;
import parley.kernel.Source;
import parley.scheme.Interpreter;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Quota;
import parley.scheme.heap.Values;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Host;
import parley.scheme.library.Unhandled;
import parley.scheme.machine.Task;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley scheme}: runs a program, or evaluates what is typed. */
final class SchemeCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "scheme",
          "Run an R7RS Scheme program or, with no file, evaluate standard input and show each value.",
          "Exit status: 0 done, 1 an error that nothing has handled, 2 bad input, 3 a limit; or what the program gives to exit.",
          "",
          "Examples:",
          "  parley scheme examples/scheme/queens.scm 6",
          "  echo '(expt 2 100)' | parley scheme");
  private final PositionalParamSpec words =
      usage.command("FILE [ARGUMENT]", "The program, and what it gets from command-line.");
  private final Quota quota =
      new Quota(Quota.UNLIMITED, (Runtime.getRuntime().maxMemory() >> 21) << 20, Quota.UNLIMITED);
  private final AtomicBoolean interrupted = new AtomicBoolean();
  private final Heap heap = new Heap();
  private @Nullable Interpreter interpreter;
  private boolean atLineStart = true;

  SchemeCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  private Interpreter scheme() {
    return Objects.requireNonNull(interpreter);
  }

  @Override
  public Integer call() throws IOException {
    List<String> given = words.originalStringValues();
    Source program = given.isEmpty() ? null : SourceFiles.read(Path.of(given.getFirst()));
    int status;
    try (var lines =
            new Lines(
                console,
                program == null && console.terminal,
                () -> scheme().realm.top.names(),
                () -> interrupted.set(true));
        var host =
            new SchemeHost(
                () -> lines.next(""),
                new Results(),
                console.err,
                given.isEmpty() ? List.of("parley") : given)) {
      interpreter = new Interpreter(host);
      status = program != null ? run(program) : converse(lines);
    } catch (Host.Exit exit) {
      status = exit.status;
    } catch (Wrong unwritten) {
      throw new IOException(unwritten.getMessage(), unwritten);
    }
    return console.finish(status);
  }

  /**
   * The whole file is read first, so that a bracket which is missing at its end has done nothing.
   */
  private int run(Source program) {
    try {
      for (Object form : read(program)) {
        evaluate(form);
      }
      return ExitStatus.OK;
    } catch (Unhandled error) {
      return report(error);
    }
  }

  private List<Object> read(Source source) {
    try {
      return new Parser(scheme().store, source).readAll();
    } catch (Wrong wrong) {
      throw new BadInputException(wrong.place, String.valueOf(wrong.getMessage()), null);
    }
  }

  private int report(Unhandled error) {
    if (console.trouble() == null) {
      console.say((atLineStart || !console.watched ? "" : "\n") + error.diagnostic());
    }
    atLineStart = true;
    return error.getCause() instanceof LimitException ? ExitStatus.INCOMPLETE : ExitStatus.FAULT;
  }

  private Object evaluate(Object form) {
    Task task = scheme().task("eval", form);
    interrupted.set(false);
    while (true) {
      if (scheme().advance(task, quota) instanceof Object value) {
        return value;
      }
      console.flush();
      if (interrupted.get() || console.trouble() != null) {
        throw new Unhandled("interrupted", null);
      }
      if (heap.isNearlyFull()) {
        throw new Unhandled(quota.outOfMemory(), null);
      }
    }
  }

  /**
   * It goes on after an error. If no person has typed the input, the status is that of the first.
   */
  private int converse(Lines lines) {
    int status = ExitStatus.OK;
    var pending = new Pending(lines);
    while (true) {
      try {
        if (!(pending.next(console.terminal ? "> " : "") instanceof String text)) {
          return console.terminal ? ExitStatus.OK : status;
        }
        for (Object form : read(new Source("input", text))) {
          show(evaluate(form));
        }
      } catch (Unhandled error) {
        int now = report(error);
        status = status == ExitStatus.OK ? now : status;
      } catch (BadInputException bad) {
        console.say(String.valueOf(bad.getMessage()));
        status = status == ExitStatus.OK ? ExitStatus.BAD_INPUT : status;
      }
    }
  }

  private void show(Object value) {
    for (Object each : value instanceof Values several ? several.items : new Object[] {value}) {
      if (each != Constant.UNSPECIFIED) {
        console.line(
            (atLineStart ? "" : "\n")
                + scheme()
                    .metered(quota, () -> Printer.show(scheme().store, each, Printer.Style.WRITE)));
        atLineStart = true;
      }
    }
    if (console.terminal && !atLineStart) {
      console.line("");
      atLineStart = true;
    }
  }

  private final class Results extends Writer {
    @Override
    public void write(char[] text, int start, int length) {
      write(new String(text, start, length));
    }

    @Override
    public void write(String text) {
      console.result(text.getBytes(StandardCharsets.UTF_8));
      atLineStart = text.isEmpty() ? atLineStart : text.endsWith("\n");
    }

    @Override
    public void flush() {
      console.flush();
    }

    @Override
    public void close() {}
  }
}

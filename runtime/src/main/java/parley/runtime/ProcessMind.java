package parley.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;
import parley.runtime.OpenQuestions.Open;
import parley.runtime.process.Child;
import parley.runtime.process.Lines;
import parley.runtime.process.Secrets;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;

/**
 * A mind that is a child process. One thread writes questions and another reads answers, so neither
 * pipe can block the other, nor any cell. A child that dies is started again at the next question.
 */
final class ProcessMind implements Mind {
  /** The bytes in one line from the child. */
  static final int LINE_BYTES = 64 << 20;

  private static final Duration SILENCE = Duration.ofSeconds(10);
  private static final Duration GLANCE = Duration.ofMillis(250);

  private final String command;
  private final Path folder;
  private final String name;
  private final Consumer<String> log;
  private final ThrottledLog output;
  private final OpenQuestions questions = new OpenQuestions();

  private @Nullable Thread writer;
  private volatile @Nullable Child child;

  ProcessMind(String command, Path folder, Consumer<String> log) {
    this.command = command;
    this.folder = folder;
    String shown = Secrets.hideInCommand(command);
    this.name = "`" + Notation.printable(Notation.clip(shown, 80)) + "`";
    this.log = log;
    this.output = new ThrottledLog(log, "[" + Notation.printable(Notation.clip(shown, 40)) + "] ");
  }

  @Override
  public void ask(Question question, Reply reply) {
    var open = new Open(question, reply);
    reply.onClose(() -> questions.remove(open));
    if (questions.add(open)) {
      start();
    }
  }

  private synchronized void start() {
    writer = daemon("parley-questions", this::serve);
  }

  private static Thread daemon(String name, Runnable work) {
    return Thread.ofPlatform().name(name).daemon().start(work);
  }

  /** Runs one child after another, for as long as there are questions. */
  private void serve() {
    try {
      while (questions.awaitUnsent()) {
        try {
          live(new Child(command, folder, output));
        } catch (IOException e) {
          String why =
              Files.isDirectory(folder.toAbsolutePath())
                  ? e.getMessage()
                  : "there is no folder " + folder;
          blame(false, "cannot start " + name + ": " + why);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void live(Child started) throws InterruptedException {
    child = started;
    var listener = new Listener(started);
    Thread reader = daemon("parley-answers", listener);
    daemon("parley-watch", () -> watch(started));
    try {
      JsonGenerator out = Json.generator(started.input());
      for (var batch = questions.awaitBatch(); !batch.isEmpty(); batch = questions.awaitBatch()) {
        for (Open open : batch) {
          ProcessLines.write(open.question(), out);
        }
        out.flush();
      }
    } catch (JacksonException stoppedReading) {
      // How it ends says more than the broken pipe does.
    }
    Child.Exit exit = started.stop();
    // A descendant that escaped every net could hold the pipe open for ever.
    reader.join(SILENCE);
    var reason = new ArrayList<>(List.of(name + " " + listener.ending(exit)));
    exit.lastErrors().forEach(line -> reason.add("stderr: " + line));
    blame(exit.code() == 0 && listener.complaint == null, String.join("\n", reason));
  }

  /** Ends what an exited child has left behind, and tells the user of a long silence. */
  private void watch(Child watched) {
    try {
      while (!watched.exitsWithin(GLANCE)) {
        if (questions.newlySilent(SILENCE) instanceof Question oldest) {
          log.accept(
              "%s has not answered %s for !%s (%%%s) in %ds. Does it flush its output, and write each answer as one line of JSON with the question's id?"
                  .formatted(
                      name, oldest.decision(), oldest.agent(), oldest.role(), SILENCE.toSeconds()));
        }
      }
      watched.stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void blame(boolean cleanly, String reason) {
    questions.childEnded(cleanly).forEach(open -> open.reply().broke(reason));
  }

  /** Stops asking, and returns the wait for the child's end, so that many can end side by side. */
  synchronized Runnable close() {
    questions.close();
    Thread serving = writer;
    // The writer may be stuck in a full pipe, which only the child's end frees.
    Thread stopper = child instanceof Child last ? daemon("parley-stop", last::stop) : null;
    return () -> {
      try {
        for (Thread thread : new @Nullable Thread[] {stopper, serving}) {
          if (thread != null) {
            thread.join(SILENCE);
          }
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  /** Reads what one child writes, to the end. */
  private final class Listener implements Runnable {
    private final Child source;

    volatile @Nullable String complaint;

    Listener(Child source) {
      this.source = source;
    }

    @Override
    public void run() {
      try {
        var line = new Lines(source.output(), LINE_BYTES);
        while (line.advance() && line.end() != Lines.End.LIMIT) {
          hear(line);
        }
        if (line.end() == Lines.End.LIMIT) {
          complaint = "wrote a line longer than the limit of " + (LINE_BYTES >> 20) + " MB";
        }
      } finally {
        questions.outputEnded();
      }
      source.stop();
    }

    private void hear(Lines line) {
      switch (ProcessLines.read(line)) {
        case ProcessLines.Answer(String id, Object value) -> {
          if (claim(id) instanceof Open open) {
            open.reply().answer(value);
          }
        }
        case ProcessLines.Botched(String id, String why) -> {
          if (questions.botch(id) instanceof Open open) {
            open.reply().broke(why + "\nit wrote: " + Notation.printable(line.text(300).strip()));
          }
        }
        case ProcessLines.Noise _ -> {
          String text = line.text(300).strip();
          if (!text.isEmpty()) {
            output.accept(Notation.printable(text));
            if (line.end() == Lines.End.STREAM && text.startsWith("{")) {
              complaint = "stopped in the middle of a line";
            }
          }
        }
      }
    }

    private @Nullable Open claim(String id) {
      Open open = questions.claim(id);
      if (open == null) {
        output.accept(
            "an answer to "
                + Notation.quote(Notation.clip(id, 60))
                + " is late, repeated or misnumbered, and settles nothing");
      }
      return open;
    }

    String ending(Child.Exit exit) {
      if (exit.killed()) {
        return complaint != null ? complaint : "closed its input or output, and was stopped";
      }
      return (complaint == null ? "" : complaint + ", and ") + "exited with code " + exit.code();
    }
  }
}

package parley.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.runtime.ThrottledLog;
import parley.scheme.heap.Wrong;
import parley.strobe.Agent;
import parley.strobe.Letter;
import parley.strobe.Letters;
import parley.strobe.Outside;
import parley.strobe.Rations;

/** A STROBE agent on the standard streams. It finishes each message before it reads the next. */
final class Talk implements Outside, AutoCloseable {
  private static final String HELP =
      """
      (SENDER PERFORMATIVE CONTENT)   a message, such as (ann order (+ 1 2))
      ,as NAME                        send whatever is typed as orders and assertions of NAME; with no name, stop that
      ,taught NAME                    show what a partner has taught
      ,partners                       show whom the agent has met\
      """;

  /** How many texts are read ahead. */
  private static final int AHEAD = 1024;

  /** A text and its line; or the end of the input, which may be a bad one. */
  private record Text(@Nullable String text, int line, @Nullable RuntimeException trouble) {}

  final Agent agent;
  private final Console console;
  private final Lines lines;
  private final Letters letters;
  private final BlockingQueue<Text> texts = new ArrayBlockingQueue<>(AHEAD);
  private final Semaphore answered = new Semaphore(0);
  private final Consumer<String> log;
  private volatile @Nullable String speaker;
  private int status = ExitStatus.OK;

  Talk(Console console, Rations rations) throws IOException {
    this.console = console;
    this.log = new ThrottledLog(console::say, "");
    this.lines =
        new Lines(
            console,
            console.terminal,
            () -> List.of("assertion", "request", "order", ",as", ",taught", ",partners", ",help"),
            () -> {});
    this.letters = new Letters(rations.message());
    this.agent = new Agent(rations, this);
  }

  /** Input is read on a thread of its own, so that goals and timers go on while none comes. */
  int run() throws InterruptedException {
    if (console.terminal) {
      lines.show(HELP);
    }
    settle();
    Thread.ofPlatform().daemon().start(this::listen);
    while (console.trouble() == null) {
      Text next = texts.poll();
      if (next == null) {
        console.flush();
        next = texts.poll(agent.nextDue() - now(), TimeUnit.MILLISECONDS);
      }
      if (next == null) {
        settle();
      } else if (next.trouble != null) {
        throw next.trouble;
      } else if (next.text == null) {
        break;
      } else {
        take(next.text, next.line);
        answered.release(console.terminal ? 1 : 0);
      }
    }
    return console.terminal ? ExitStatus.OK : status;
  }

  private void listen() {
    var pending = new Pending(lines);
    try {
      for (boolean more = true; more; answered.acquire(console.terminal ? 1 : 0)) {
        Text next;
        try {
          next =
              new Text(
                  pending.next(Objects.requireNonNullElse(speaker, "") + "> "), pending.line, null);
        } catch (LimitException | UncheckedIOException e) {
          next = new Text(null, 0, e);
        }
        more = next.text != null;
        texts.put(next);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void settle() {
    for (boolean more = true; more; ) {
      more = agent.work();
    }
  }

  private void take(String text, int line) {
    try {
      String stripped = text.strip();
      if (stripped.startsWith(",")) {
        command(stripped.split("\\s+", 2));
      } else if (speaker instanceof String name && !stripped.isEmpty()) {
        deliver(
            new Letter(
                name, stripped.matches("(?s)\\(define.*") ? "assertion" : "order", stripped));
      } else {
        letters.read(text, this::deliver);
      }
    } catch (Wrong | LimitException e) {
      console.say(
          (console.terminal ? "" : "input:" + line + ": ")
              + "error: "
              + Notation.printable(String.valueOf(e.getMessage())));
      status = ExitStatus.BAD_INPUT;
    }
  }

  private void deliver(Letter letter) {
    agent.receive(letter, null);
    settle();
  }

  private void command(String[] words) {
    String name = words.length == 2 ? Name.normal(words[1]) : null;
    switch (words[0]) {
      case ",help" -> lines.show(HELP);
      case ",as" -> speaker = name;
      case ",partners" ->
          agent.partners().forEach(partner -> lines.show(Notation.printable(partner)));
      case ",taught" -> {
        String whose = name != null ? name : Objects.requireNonNullElse(speaker, "");
        if (!(agent.taught(whose) instanceof List<String> definitions)) {
          throw new Wrong("no partner named " + Notation.quote(whose) + " has sent anything");
        }
        definitions.forEach(lines::show);
      }
      default ->
          throw new Wrong("there is no command " + Notation.clip(words[0], 40) + ": see ,help");
    }
  }

  @Override
  public void send(Letter letter, @Nullable Object token) {
    lines.show(letter.toString());
  }

  @Override
  public void log(String line) {
    log.accept(line);
  }

  @Override
  public long now() {
    return System.currentTimeMillis();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}

package parley.runtime;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.Durations;
import parley.kernel.Input;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.Vocabulary;
import parley.runtime.process.Lines;

/**
 * A person at a terminal, as a mind. They see one question at a time and type a line for each. A
 * slip of the fingers gets a second chance, and is no broken attempt.
 */
public final class Person implements Mind {
  private final Lines lines;
  private final PrintWriter out;
  private final SequencedMap<Question, Reply> waiting = new LinkedHashMap<>();
  private @Nullable Question shown;
  private boolean attended;

  /** Reads lines of UTF-8 from {@code in}, and prompts on {@code out}. */
  public Person(InputStream in, PrintWriter out) {
    this.lines = new Lines(in, Limits.VALUE_WEIGHT);
    this.out = out;
  }

  /** Asks for an input and waits, before any conversation starts. Null if no more will be typed. */
  public @Nullable Term ask(Input input, Vocabulary vocabulary) {
    out.println("input " + input.name());
    paragraph(input.doc());
    return (Term) read(input.type(), false, vocabulary, () -> true);
  }

  @Override
  public boolean isPerson() {
    return true;
  }

  @Override
  public synchronized void ask(Question question, Reply reply) {
    waiting.put(question, reply);
    reply.onClose(() -> withdraw(question));
    if (!attended) {
      attended = true;
      Thread.ofPlatform().name("parley-terminal").daemon().start(this::attend);
    }
  }

  private synchronized void withdraw(Question question) {
    if (waiting.remove(question) != null && question.equals(shown)) {
      // Whatever is half typed was meant for this question, and must not answer the next.
      out.println();
      out.println("  " + question.decision() + " is withdrawn; the next line typed is ignored");
      out.flush();
    }
  }

  private void attend() {
    for (Map.Entry<Question, Reply> next; (next = next()) != null; ) {
      Question question = next.getKey();
      Decision decision = question.declaration();
      Object answer =
          read(decision.type(), decision.mayFail(), question.vocabulary(), () -> isOpen(question));
      synchronized (this) {
        if (waiting.remove(question) == null) {
          continue;
        }
      }
      if (answer == null) {
        next.getValue().broke("standard input has ended");
      } else {
        next.getValue().answer(answer);
      }
    }
  }

  private synchronized boolean isOpen(Question question) {
    return waiting.containsKey(question);
  }

  private synchronized Map.@Nullable Entry<Question, Reply> next() {
    Map.Entry<Question, Reply> next = waiting.firstEntry();
    attended = next != null;
    shown = next == null ? null : next.getKey();
    if (shown != null) {
      show(shown);
    }
    return next;
  }

  private void show(Question question) {
    Decision decision = question.declaration();
    String within = decision.hasDeadline() ? ", within " + Durations.show(decision.within()) : "";
    out.println("!" + question.agent() + " decides " + decision.name() + within);
    paragraph(question.instructions());
    paragraph(decision.doc());
    List<Term> args = question.args();
    for (int i = 0; i < args.size(); i++) {
      String name =
          decision.parameters().isEmpty() ? "" : "$" + decision.parameters().get(i) + " = ";
      out.println("  " + name + args.get(i));
    }
  }

  private void paragraph(String text) {
    text.lines().forEach(line -> out.println("  " + Notation.printable(line.strip())));
  }

  /** Prompts until a line is of the type. Null if the input ends, or nobody wants it any more. */
  private @Nullable Object read(
      Type type, boolean mayFail, Vocabulary vocabulary, BooleanSupplier wanted) {
    while (true) {
      out.print("  " + type + (mayFail ? " or fail" : "") + "> ");
      out.flush();
      if (!lines.advance()) {
        out.println();
        out.flush();
        return null;
      } else if (!wanted.getAsBoolean()) {
        return null;
      }
      String typed = lines.text(Limits.VALUE_WEIGHT).replace("\uFEFF", "").strip();
      if (mayFail && typed.equals("fail")) {
        return Mind.fail("");
      }
      try {
        if (!typed.isEmpty()) {
          return type.admit(TypedValues.read(typed, type), vocabulary);
        }
      } catch (KindException | LimitException e) {
        out.println("  " + e.getMessage());
      }
    }
  }
}

package parley.scenes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import parley.kernel.Behaviour;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Term;

/** Drives a scene to its end with no thread and no clock, and records what it did. */
final class Play implements Effects {
  /** A mind's answer that means <i>fail</i>. */
  static final Object FAIL = new Object();

  final List<String> sent = new ArrayList<>();
  final List<String> asked = new ArrayList<>();
  Ending ending;
  long now;
  long steps;

  private final Scene scene;
  private final Behaviour behaviour;
  private final BiFunction<String, List<Term>, Object> mind;
  private final ArrayDeque<Runnable> answers = new ArrayDeque<>();
  private final Map<Integer, Long> timers = new HashMap<>();

  Play(Scene scene, int quota, BiFunction<String, List<Term>, Object> mind) {
    this.scene = scene;
    this.mind = mind;
    behaviour = scene.start(Map.of());
    while (ending == null) {
      if (behaviour.canMove()) {
        steps += behaviour.advance(quota, this);
      } else if (!answers.isEmpty()) {
        answers.remove().run();
      } else {
        var next = timers.entrySet().stream().min(Map.Entry.comparingByValue()).orElseThrow();
        int ticket = next.getKey();
        now = Math.max(now, timers.remove(ticket));
        behaviour.timerFired(ticket);
      }
    }
  }

  static Scene compile(String text) {
    return Scene.compile(new Source("t.map", text));
  }

  static Play of(String text, BiFunction<String, List<Term>, Object> mind) {
    return new Play(compile(text), 1000, mind);
  }

  static Play of(String text) {
    return of(text, (_, _) -> FAIL);
  }

  /** A scene whose only agent, !A of role %a, has this body and then any further clauses. */
  static String solo(String body) {
    return "T[{%a}, {!A}, agent(!A, %a) = " + body + "]";
  }

  /** A scene of !A and !B, with roles %a and %b. Clauses may follow either body. */
  static String duo(String a, String b) {
    return "T[{%a, %b}, {!A, !B}, agent(!A, %a) = " + a + "\nagent(!B, %b) = " + b + "]";
  }

  Status status() {
    return ending.status();
  }

  /** The results if it is done, and otherwise the status. */
  String results() {
    return status() == Status.DONE ? behaviour.results().toString() : status().toString();
  }

  String report() {
    return String.join("\n", ending.diagnostics().stream().map(Diagnostic::headline).toList());
  }

  @Override
  public boolean sending(long messages) {
    if (sent.size() + messages > 2_000_000) {
      throw new LimitException("too many messages for a test");
    }
    return true;
  }

  @Override
  public long unwatchedMessages() {
    return 0;
  }

  @Override
  public void sent(int from, int to, String performative, List<Term> args, int later) {
    sent.add(
        "%s>%s %s(%s)"
            .formatted(
                scene.cast().agent(from).asText(),
                scene.cast().agent(to).asText(),
                performative,
                Notation.commas(args)));
  }

  @Override
  public void ask(int ticket, int seat, Decision decision, List<Term> args, Span place) {
    asked.add(decision.name() + "(" + Notation.commas(args) + ")@" + now);
    answers.add(() -> {
      Object answer = mind.apply(decision.name(), args);
      if (FAIL.equals(answer)) {
        behaviour.declined(ticket, "no");
      } else {
        behaviour.answered(ticket, decision.type().admit(Term.of(answer), scene.vocabulary()));
      }
    });
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public long after(long millis) {
    return now + millis;
  }

  @Override
  public void setTimer(int ticket, long at) {
    if (timers.put(ticket, at) != null) {
      throw new AssertionError("two timers on one ticket");
    }
  }

  @Override
  public void cancelTimer(int ticket) {
    if (timers.remove(ticket) == null) {
      throw new AssertionError("no such timer");
    }
  }

  @Override
  public void finish(Ending how) {
    if (ending != null) {
      throw new AssertionError("it ended twice");
    }
    ending = how;
  }
}

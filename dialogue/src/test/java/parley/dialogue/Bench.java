package parley.dialogue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parley.kernel.Decision;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.Span;
import parley.kernel.Symbol;
import parley.kernel.Term;

/** Drives a live dialogue by hand, in a time of its own. */
final class Bench implements Effects {
  final List<String> said = new ArrayList<>();
  final Script<Term, Term, Term> script;
  Live live;
  Ending ending;
  private final Map<Integer, Long> timers = new HashMap<>();
  private long now = 1;

  Bench(Script<Term, Term, Term> script, Object state) {
    this.script = script;
    this.live = new Live(script, Term.of(state));
  }

  /** Lets it hear some messages, and gives what it then sends. */
  List<String> hear(String partner, Object... messages) {
    for (Object message : messages) {
      live.hear(partner, Term.of(message), null);
    }
    return run();
  }

  List<String> run() {
    int before = said.size();
    while (live.canMove()) {
      live.advance(3, this);
    }
    return List.copyOf(said.subList(before, said.size()));
  }

  List<String> pass(long millis) {
    now += millis;
    for (int ticket : List.copyOf(timers.keySet())) {
      if (timers.get(ticket) <= now) {
        timers.remove(ticket);
        live.timerFired(ticket);
      }
    }
    return run();
  }

  /** Goes on with a copy that has been through bytes. */
  Bench restore() {
    timers.clear();
    live = Live.restore(live.store(List.of()), script, _ -> _ -> null);
    return this;
  }

  @Override
  public boolean sending(long messages) {
    return true;
  }

  @Override
  public long unwatchedMessages() {
    return 0;
  }

  @Override
  public void sent(int from, int to, String performative, List<Term> args, int later) {
    said.add(
        live.partner(to)
            + " "
            + Messages.from(performative, args, Symbol::new)
            + (live.replyTo() == null ? "" : " @" + live.replyTo()));
  }

  @Override
  public void ask(int ticket, int seat, Decision decision, List<Term> args, Span place) {}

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
    timers.put(ticket, at);
  }

  @Override
  public void cancelTimer(int ticket) {
    timers.remove(ticket);
  }

  @Override
  public void finish(Ending end) {
    ending = end;
  }
}

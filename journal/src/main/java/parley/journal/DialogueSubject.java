package parley.journal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Live;
import parley.dialogue.Messages;
import parley.dialogue.Script;
import parley.kernel.Decision;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.Message;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.binary.Seal;
import parley.kernel.binary.Unpacker;
import parley.runtime.Outcome;

/** A live i-dialogue, as a journal runs it. Each partner is the sender of its name. */
final class DialogueSubject extends Subject implements Effects {
  private final String name;
  private final Live live;
  private final Map<Integer, Long> timers = new HashMap<>();
  private long now;
  private long messages;
  private @Nullable Outcome outcome;

  DialogueSubject(
      String name, Script<Term, Term, Term> script, Term description, byte @Nullable [] snapshot) {
    this.name = name;
    if (snapshot == null) {
      live = new Live(script, description.field("state"));
      description
          .field("deadlines")
          .asMap()
          .forEach((partner, millis) -> live.deadline(partner, millis.asLong()));
    } else {
      Unpacker in = Seal.open("dialogue 1", snapshot);
      now = in.number();
      messages = in.number();
      live = Live.restore(in.bytes(), script, _ -> _ -> null);
      // It finds out again what it waits for, and sets those timers.
      live.advance(1, this);
    }
  }

  boolean has(String partner) {
    return live.has(partner);
  }

  @Override
  void apply(long moment, Event event) {
    now = moment;
    for (int ticket : timers.keySet().stream().sorted(Comparator.comparing(timers::get)).toList()) {
      if (timers.get(ticket) instanceof Long at && at <= now) {
        timers.remove(ticket);
        live.timerFired(ticket);
      }
    }
    if (event instanceof Event.Mail(String sender, String performative, List<Term> args)
        && has(sender)) {
      live.hear(sender, Messages.from(performative, args, Symbol::new), null);
    } else if (event instanceof Event.Cancel) {
      finish(new Ending(Status.CANCELLED, live.unread(), List.of()));
    }
  }

  @Override
  boolean advance() {
    if (outcome == null) {
      live.advance(1024, this);
    }
    while (live.takeRemoved() != null) {}
    return outcome == null && live.canMove();
  }

  @Override
  byte @Nullable [] snapshot() {
    return busy
        ? null
        : Seal.write(
            "dialogue 1", out -> out.number(now).number(messages).bytes(live.store(List.of())));
  }

  @Override
  long due() {
    return timers.values().stream().min(Comparator.naturalOrder()).orElse(Row.NEVER);
  }

  @Override
  long messages() {
    return messages;
  }

  @Override
  @Nullable Outcome ended() {
    return outcome;
  }

  @Override
  Map<String, Term> results() {
    return live.results();
  }

  @Override
  public boolean sending(long count) {
    return true;
  }

  @Override
  public long unwatchedMessages() {
    return 0;
  }

  @Override
  public void sent(int from, int to, String performative, List<Term> args, int later) {
    note(
        new Effect.Sent(
            "",
            new Message("", name, live.partner(to), performative, args, ++messages, 0),
            "",
            ""));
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

  /** A step that has thrown parks it, so that it can be mended and retried. */
  @Override
  public void finish(Ending ending) {
    Status status = ending.status() == Status.FAILED ? Status.ERROR : ending.status();
    outcome = new Outcome(status, messages, live.results(), ending.unread(), ending.diagnostics());
  }
}

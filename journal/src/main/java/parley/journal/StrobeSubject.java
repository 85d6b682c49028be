package parley.journal;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.host.Recipes;
import parley.kernel.Message;
import parley.kernel.Source;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.binary.Seal;
import parley.kernel.binary.Unpacker;
import parley.runtime.Outcome;
import parley.strobe.Agent;
import parley.strobe.Letter;
import parley.strobe.Outside;
import parley.strobe.Rations;

/** A STROBE agent, as a journal runs it. */
final class StrobeSubject extends Subject implements Outside {
  private final String name;
  private final Source source;
  private final Agent agent;
  private long now;
  private long messages;
  private @Nullable Outcome outcome;

  StrobeSubject(String name, Term description, byte @Nullable [] snapshot) {
    this.name = name;
    this.source = Recipes.source(description);
    if (snapshot == null) {
      agent = new Agent(Rations.DEFAULT, this);
    } else {
      Unpacker in = Seal.open("agent 1", snapshot);
      now = in.number();
      messages = in.number();
      agent = Agent.restore(in.bytes(), Rations.DEFAULT, this);
    }
  }

  @Override
  void apply(long moment, Event event) {
    now = moment;
    if (event instanceof Event.Start) {
      agent.load(source);
    } else if (event instanceof Event.Mail(String sender, String performative, List<Term> args)) {
      agent.receive(Letter.of(sender, performative, args), sender);
    } else if (event instanceof Event.Cancel) {
      outcome = new Outcome(Status.CANCELLED, messages, Map.of(), 0, List.of());
    }
  }

  @Override
  boolean advance() {
    return outcome == null && agent.work();
  }

  /**
   * Storing finishes its errands, and a reply to a message that was stored would lose its token.
   */
  @Override
  byte @Nullable [] snapshot() {
    return busy
        ? null
        : Seal.write("agent 1", out -> out.number(now).number(messages).bytes(agent.store()));
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  long due() {
    return agent.nextDue();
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
  public void send(Letter letter, @Nullable Object token) {
    note(
        new Effect.Sent(
            "",
            new Message(
                "",
                name,
                letter.partner(),
                letter.performative(),
                letter.args(token != null),
                ++messages,
                0),
            "",
            ""));
  }

  @Override
  public void log(String line) {
    note(new Effect.Printed(name, line));
  }
}

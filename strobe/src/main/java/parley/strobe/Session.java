package parley.strobe;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import parley.kernel.Behaviour;
import parley.kernel.Compound;
import parley.kernel.Decision;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Protocol;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.scheme.Exchange;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/**
 * One conversation of a scene, in which a partner plays one agent under the scene's guard. The
 * others are the agent's: their decisions are its own procedures, which no partner can change.
 */
final class Session implements Effects {
  /**
   * The steps, and the messages, that may follow from one message of the partner's or one timer.
   */
  private static final int STEPS = 1_000_000;

  private static final int NONE = -1;

  private final Agent agent;
  private final Protocol protocol;
  private final Behaviour behaviour;
  private final String partner;
  private final int partnerSeat;
  private final String name;
  private final Runnable forget;
  private final Queue<Runnable> answers = new ArrayDeque<>();
  private final Map<Integer, Runnable> timers = new HashMap<>();
  private @Nullable Object token;
  private int move = NONE;
  private long left;
  private boolean begun;
  private boolean ended;

  Session(Agent agent, Protocol protocol, String partner, String name, Runnable forget) {
    this.agent = agent;
    this.protocol = protocol;
    this.behaviour = protocol.start(Map.of());
    this.partner = partner;
    this.partnerSeat = protocol.outsideSeat();
    this.name = name;
    this.forget = forget;
  }

  /** The content is the list of the arguments, or the only one. */
  void take(Letter letter, @Nullable Object replyTo) {
    token = replyTo;
    if (!begun) {
      begun = true;
      run();
    }
    if (ended || move == NONE) {
      say("answer", Letter.error("this conversation takes no more messages"));
      return;
    }
    try {
      var scratch = new Store();
      scratch.refuel(agent.rations.message().fuel(), 0, agent.rations.message());
      Term content = Exchange.term(scratch, Words.content(scratch, letter.content()));
      Term message =
          new Compound(
              new Symbol(letter.performative()),
              content instanceof ListTerm all ? all : ListTerm.copyOf(List.of(content)));
      int ticket = move;
      move = NONE;
      behaviour.answered(
          ticket,
          letter.performative().equals("finished")
              ? ListTerm.EMPTY
              : Term.of(List.of("", message)));
    } catch (Wrong | LimitException e) {
      say("answer", Letter.error(e.getMessage() + " " + Notation.clip(letter.content(), 100)));
    }
    run();
  }

  private void run() {
    try {
      for (left = STEPS; !ended && (behaviour.canMove() || !answers.isEmpty()); ) {
        if (answers.poll() instanceof Runnable answer) {
          answer.run();
        } else {
          sending(behaviour.advance(1000, this));
        }
      }
    } catch (LimitException e) {
      fail(String.valueOf(e.getMessage()));
    }
  }

  private void say(String performative, String content) {
    agent.send(new Letter(partner, performative, content, name), token);
    token = null;
  }

  private void fail(String reason) {
    if (!ended) {
      say("answer", Letter.error(reason));
    }
    close();
  }

  void close() {
    ended = true;
    timers.values().forEach(Runnable::run);
    forget.run();
  }

  @Override
  public boolean sending(long messages) {
    left -= messages;
    if (left < 0) {
      throw new LimitException(
          "the scene has gone on past the limit of " + Limits.show(STEPS) + " steps");
    }
    return true;
  }

  @Override
  public long unwatchedMessages() {
    return 0;
  }

  @Override
  public void sent(int from, int to, String performative, List<Term> args, int later) {
    if (to == partnerSeat) {
      say(performative, Exchange.written(ListTerm.copyOf(args)));
    }
  }

  @Override
  public void ask(int ticket, int seat, Decision decision, List<Term> args, Span place) {
    if (decision.name().equals(Decision.MOVE)) {
      move = ticket;
      if (!args.getFirst().asText().isEmpty()) {
        say("answer", Letter.error(args.getFirst().asText()));
      }
      return;
    }
    sending(100);
    answers.add(() -> {
      try {
        switch (agent.decideNow(partner, decision, args)) {
          case Verdict.Value(Term term) ->
              behaviour.answered(ticket, decision.type().admit(term, protocol.vocabulary()));
          case Verdict.Fail(String reason) when decision.mayFail() ->
              behaviour.declined(ticket, reason);
          case Verdict.Fail _ -> throw new KindException("it may not fail");
          case Verdict.Broke(String reason) -> throw new KindException(reason);
        }
      } catch (KindException e) {
        // The cause is the agent's own affair.
        agent.outside.log("error: in the decision " + decision.name() + ": " + e.getMessage());
        fail("the agent cannot decide " + decision.name());
      }
    });
  }

  @Override
  public long now() {
    return agent.outside.now();
  }

  @Override
  public long after(long millis) {
    return now() + millis + 1;
  }

  @Override
  public void setTimer(int ticket, long at) {
    timers.put(
        ticket,
        agent.calendar.set(
            at,
            () -> {
              timers.remove(ticket);
              behaviour.timerFired(ticket);
              run();
            }));
  }

  @Override
  public void cancelTimer(int ticket) {
    Objects.requireNonNull(timers.remove(ticket)).run();
  }

  @Override
  public void finish(Ending ending) {
    if (ending.status() == Status.DONE) {
      say("answer", "(done " + Exchange.written(Term.of(behaviour.results())) + ")");
      close();
    } else {
      fail(
          ending.diagnostics().isEmpty()
              ? ending.status().toString()
              : ending.diagnostics().getFirst().message());
    }
  }
}

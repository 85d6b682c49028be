package parley.runtime;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Live;
import parley.dialogue.Messages;
import parley.dialogue.StepException;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.runtime.cell.Alarm;
import parley.strobe.Letter;
import parley.strobe.TaughtSteps;

/** Runs a {@link Live} dialogue in the cell of a resident, and carries out its effects. */
final class DialogueDriver implements Effects {
  /** The steps and outputs of one turn. */
  private static final int QUOTA = 1024;

  final Live live;
  final ResidentCell cell;
  final String id;
  final Contacts partners = new Contacts(this);
  final Set<String> teachers = new HashSet<>();
  final TaughtSteps taught;
  final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

  final KnotWatch knotWatch = new KnotWatch(this);
  private final Map<Integer, Alarm> timers = new HashMap<>();
  private final Map<String, Symbol> symbols = new HashMap<>();

  /** What its outputs follow from, as far as the outbox knows. */
  private final Message cause;

  /** It takes messages, and no turns. */
  boolean paused;

  private long sent;
  private long questions;

  DialogueDriver(Engine engine, String name, Live live, TaughtSteps taught) {
    this.live = live;
    this.taught = taught;
    this.id = engine.conversationId(engine.nextSerial());
    this.cause = new Message("", name, name, "", List.of(), 0, 0);
    this.cell = ResidentCell.start(engine, name, this::receive);
    cell.onStop(why ->
        end(
            why == null ? Status.CANCELLED : Status.ERROR,
            why == null ? "the dialogue was stopped" : why));
  }

  /** Takes some turns, and says whether it could take more. */
  boolean work() {
    if (outcome.isDone() || paused) {
      return false;
    } else if (knotWatch.verdict() instanceof String knot) {
      end(Status.STUCK, knot);
      return false;
    }
    cell.outbox.answering(cause, null);
    try {
      if (live.advance(QUOTA, this) > 0) {
        knotWatch.stir();
      }
    } catch (StepException | LimitException e) {
      end(Status.ERROR, String.valueOf(e.getMessage()));
    }
    releaseRemoved();
    return !outcome.isDone() && live.canMove();
  }

  private void releaseRemoved() {
    while (live.takeRemoved() instanceof String partner) {
      partners.removed(partner);
    }
  }

  private void receive(Message message, Resident.Context context) {
    Address from = cell.outbox.origin();
    if (from instanceof Remote.Origin origin && origin.unreached() instanceof String agent) {
      if (partners.named(agent) instanceof AddressContact contact) {
        live.bounce(contact.partner, Notation.clip(message.content(), 1000));
      }
    } else if (!teachers.isEmpty()
        && message.performative().equals("assertion")
        && teachers.contains(message.sender())) {
      context.reply(
          "ack",
          verdict(Letter.of(message.sender(), message.performative(), message.args()).content()));
    } else if (!deliver(message, from, context) && AddressContact.awaitsReply(from)) {
      context.reply("fail", cell.name() + " does not take this message");
    }
  }

  private boolean deliver(Message message, @Nullable Address from, Resident.Context context) {
    Term content = message(message.performative(), message.args());
    if (partners.hearing(message.sender()) instanceof AddressContact contact) {
      return hear(contact.partner, content, contact.heard(from, context));
    } else if (partners.callers instanceof Callers callers
        && callers.admits(content, context.sender())) {
      return hear(callers.partner, content, context.sender());
    }
    drop(
        Notation.clip(message.toString(), 200)
            + (partners.callers == null
                ? ", which is from no partner"
                : ", which a caller may not send"));
    return false;
  }

  /** Sends an output. A bare value that is the reply to a question is its answer. */
  void post(String partner, @Nullable Address to, String performative, List<Term> args) {
    boolean bare =
        args.size() == 1 && performative.equals("tell") && AddressContact.awaitsReply(to);
    if (to == null || !cell.outbox.post(to, bare ? "answer" : performative, args)) {
      drop(
          performative
              + "("
              + Notation.clip(Notation.commas(args), 200)
              + ") for "
              + partner
              + ", who has gone");
    }
  }

  /** Does something that a user has asked for. A mistake in that ends the dialogue. */
  void configure(Runnable action) {
    try {
      action.run();
    } catch (StepException | KindException e) {
      end(Status.ERROR, String.valueOf(e.getMessage()));
    }
  }

  /** Puts a message in a partner's stream, and says whether it could. */
  boolean hear(String partner, Term message, @Nullable Address token) {
    boolean taken = !outcome.isDone() && live.hear(partner, message, token);
    if (!taken) {
      drop(message.brief() + " from " + partner + ", whose stream has ended");
    }
    return taken;
  }

  private Object verdict(String lesson) {
    try {
      learn(lesson);
      return new Symbol("ok");
    } catch (KindException e) {
      return List.of(new Symbol("error"), String.valueOf(e.getMessage()));
    }
  }

  void learn(String lesson) {
    taught.learn(lesson);
    live.overrule(taught::find);
  }

  Term message(String performative, List<Term> args) {
    return Messages.from(performative, args, this::symbol);
  }

  /** Making a symbol is slow, and partners use few performatives. */
  private Symbol symbol(String spelling) {
    if (symbols.size() > 64) {
      symbols.clear();
    }
    return symbols.computeIfAbsent(spelling, Symbol::new);
  }

  /** What it is waiting for, or the empty string. */
  String waitingFor() {
    return live.describe("note").stream().map(Diagnostic::message).findFirst().orElse("");
  }

  long nextQuestion() {
    return ++questions;
  }

  void drop(String what) {
    cell.engine.notices.accept(Notation.printable(cell.name() + " drops " + what));
  }

  void end(Status status, String reason) {
    finish(
        new Ending(
            status, live.unread(), List.of(new Diagnostic(status.toString(), null, reason))));
  }

  @Override
  public void finish(Ending ending) {
    if (outcome.isDone()) {
      return;
    }
    var end =
        new Outcome(ending.status(), sent, live.results(), ending.unread(), ending.diagnostics());
    live.halt();
    knotWatch.close();
    releaseRemoved();
    partners.close(end.isDone() ? null : end.reason());
    cell.stop(
        end.isDone() || end.status() == Status.CANCELLED
            ? null
            : cell.name() + " has ended with " + end.reason());
    outcome.complete(end);
  }

  @Override
  public boolean sending(long messages) {
    sent += messages;
    return true;
  }

  @Override
  public long unwatchedMessages() {
    return 0;
  }

  @Override
  public void sent(int from, int to, String performative, List<Term> args, int later) {
    partners.of(live.partner(to)).send(performative, args, (Address) live.replyTo());
  }

  @Override
  public void ask(int ticket, int seat, Decision decision, List<Term> args, Span place) {
    partners.want(live.partner(seat));
  }

  @Override
  public long now() {
    return cell.engine.clock.now();
  }

  @Override
  public long after(long millis) {
    return cell.engine.clock.after(millis);
  }

  @Override
  public void setTimer(int ticket, long at) {
    Alarm alarm =
        Alarm.of(
            at,
            cell,
            () -> {
              timers.remove(ticket);
              live.timerFired(ticket);
              while (live.takeSilent() instanceof String partner) {
                partners.of(partner).giveUp();
              }
            });
    timers.put(ticket, alarm);
    cell.engine.clock.set(alarm);
  }

  @Override
  public void cancelTimer(int ticket) {
    cell.engine.clock.cancel(Objects.requireNonNull(timers.remove(ticket)));
  }
}

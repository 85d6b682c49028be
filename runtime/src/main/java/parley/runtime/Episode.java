package parley.runtime;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Behaviour;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.LimitException;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Scale;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Thrown;
import parley.runtime.cell.Alarm;
import parley.runtime.cell.Cell;

/** Drives one behaviour in a conversation's cell, and carries out its effects. */
sealed class Episode implements Effects permits ChildEpisode {
  /** Carries a watcher's exception through the behaviour, which must not take it for its own. */
  static final class WatcherThrew extends RuntimeException {
    WatcherThrew(Throwable cause) {
      super("a watcher threw " + Thrown.describe(cause), cause);
    }
  }

  final ConversationCell cell;
  final Plan plan;
  final Behaviour behaviour;

  /** Null, one {@link Pending}, or an array of them by ticket. Most parked scenes have just one. */
  private @Nullable Object open;

  Episode(ConversationCell cell, Plan plan, Behaviour behaviour) {
    this.cell = cell;
    this.plan = plan;
    this.behaviour = behaviour;
  }

  String id() {
    return cell.id();
  }

  /** The messages delivered in this scene. */
  long messages() {
    return cell.budget().messages() - cell.messagesLeft - cell.childMessages();
  }

  /** How many scenes lie above this one. */
  int depth() {
    return 0;
  }

  boolean canMove() {
    return behaviour.canMove();
  }

  int advance(int quota) {
    return behaviour.advance(quota, this);
  }

  /** The number in the id of a question. */
  long number(int seat, Decision decision, List<Term> args, long fresh) {
    return fresh;
  }

  /** The behaviour has had an event. */
  void stirred() {}

  @Override
  public final long unwatchedMessages() {
    return plan.watched ? 0 : cell.messagesLeft;
  }

  @Override
  public boolean sending(long messages) {
    if (messages > cell.messagesLeft) {
      long budget = cell.budget().messages();
      throw new LimitException(Budget.spent(Notation.count(budget, "message"), "messages"));
    }
    cell.messagesLeft -= messages;
    return plan.watched;
  }

  @Override
  public final void sent(int from, int to, String performative, List<Term> args, int later) {
    String sender = plan.cast.agent(from).asText();
    String receiver = plan.cast.agent(to).asText();
    var message = new Message(id(), sender, receiver, performative, args, messages() - later, 0);
    try {
      cell.show(this, from, to, message);
    } catch (Throwable e) {
      throw new WatcherThrew(e);
    }
  }

  @Override
  public final void ask(int ticket, int seat, Decision decision, List<Term> args, Span place) {
    long budget = cell.budget().questions();
    if (cell.questionsAsked >= budget) {
      throw new LimitException(Budget.spent(Notation.count(budget, "question"), "questions"));
    }
    var asking =
        new Asking(
            this,
            ticket,
            seat,
            decision,
            args,
            place,
            number(seat, decision, args, ++cell.questionsAsked));
    hold(asking);
    asking.begin();
  }

  @Override
  public final long now() {
    return cell.clock().now();
  }

  @Override
  public final long after(long millis) {
    return cell.clock().after(millis);
  }

  @Override
  public final void setTimer(int ticket, long at) {
    var timer = new Timer(ticket, at);
    hold(timer);
    cell.clock().set(timer);
  }

  @Override
  public final void cancelTimer(int ticket) {
    release(ticket).withdraw();
  }

  @Override
  public void finish(Ending ending) {
    cell.end(ending);
  }

  /** Ends this scene because a mind broke for good. */
  void abandon(Diagnostic reason) {
    cell.end(Ending.of(Status.ERROR, reason));
  }

  final void hold(Pending pending) {
    if (open == null) {
      open = pending;
      return;
    }
    if (open instanceof Pending only) {
      var table = new Pending[Math.max(plan.cast.size(), only.ticket() + 1)];
      table[only.ticket()] = only;
      open = table;
    }
    var table = (Pending[]) open;
    if (pending.ticket() >= table.length) {
      table = Arrays.copyOf(table, 2 * pending.ticket());
      open = table;
    }
    table[pending.ticket()] = pending;
  }

  final Pending pending(int ticket) {
    return (Pending)
        Objects.requireNonNull(open instanceof @Nullable Pending[] table ? table[ticket] : open);
  }

  final Pending release(int ticket) {
    Object released = open;
    if (open instanceof @Nullable Pending[] table) {
      released = table[ticket];
      table[ticket] = null;
    } else {
      open = null;
    }
    return (Pending) Objects.requireNonNull(released);
  }

  final void eachOpen(Consumer<Pending> action) {
    if (open instanceof Pending only) {
      action.accept(only);
    } else if (open instanceof @Nullable Pending[] table) {
      for (Pending pending : table) {
        if (pending != null) {
          action.accept(pending);
        }
      }
    }
  }

  /** Withdraws everything that the behaviour is waiting for. */
  void close() {
    eachOpen(Pending::withdraw);
    open = null;
  }

  final void weigh(Scale scale) {
    behaviour.weigh(scale);
    eachOpen(pending -> {
      if (pending instanceof Asking asking) {
        asking.weigh(scale);
      }
    });
  }

  private final class Timer extends Alarm implements Pending {
    private final int ticket;

    Timer(int ticket, long at) {
      super(at);
      this.ticket = ticket;
    }

    @Override
    public int ticket() {
      return ticket;
    }

    @Override
    public void withdraw() {
      cell.clock().cancel(this);
    }

    @Override
    protected Cell cell() {
      return cell;
    }

    @Override
    protected void ring() {
      release(ticket);
      behaviour.timerFired(ticket);
      stirred();
    }
  }
}

package parley.aide;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.aide.desk.Desk;
import parley.aide.notation.Content;
import parley.aide.relay.Delivery;
import parley.aide.relay.Letter;
import parley.aide.relay.Receiver;
import parley.aide.relay.Relay;
import parley.aide.relay.RollCall;
import parley.aide.trust.Names;
import parley.aide.types.MessageType;
import parley.kernel.Compound;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.runtime.Remote;
import parley.runtime.Resident;

/**
 * A resident on the network. A message is a letter whose content is the compound of its
 * performative and arguments; any other content is the one argument of the letter's type.
 */
final class Member implements Receiver {
  /** The weight of the letters that can wait for a resident. */
  static final long ROOM = 32 << 20;

  /** The questions that it may leave unanswered before the oldest is rejected for it. */
  static final int UNANSWERED = 50_000;

  private final Resident resident;
  private final LinkedHashSet<Delivery> unanswered = new LinkedHashSet<>();
  private @Nullable Relay relay;

  /** Only the resident sends, and mostly with the performative that it has just used. */
  private Symbol performative = Symbol.NULL;

  Member(Resident resident) {
    this.resident = resident;
  }

  void attach(Relay own) {
    relay = own;
  }

  private Relay relay() {
    return Objects.requireNonNull(relay);
  }

  boolean holdsBack(Runnable resume) {
    return relay().holdsBack(resume);
  }

  Runnable watch(String peer, boolean seen, Remote.Watcher watcher) {
    String agent = Names.agent(peer);
    return agent.equals(Names.NAMESERVER)
        ? () -> {}
        : RollCall.start(
            relay(), agent, seen ? RollCall.Standing.SEEN : RollCall.Standing.AWAITED, watcher);
  }

  boolean send(Message message, MessageType type, long timeout) {
    Letter letter = letter(message, type);
    if (!type.isAsked()) {
      return relay().tell(letter);
    }
    relay()
        .ask(
            letter,
            timeout,
            answer -> post(new Arrival(answer, message.conversation(), message.id(), null)));
    return relay().hasRoom();
  }

  private Letter letter(Message message, MessageType type) {
    List<Term> args = message.args();
    boolean bare =
        args.size() == 1
            && message.performative().equals(type.name())
            && (type.isA(MessageType.ANSWER)
                || !(args.getFirst() instanceof Compound || args.getFirst() instanceof Symbol));
    Term content =
        bare
            ? args.getFirst()
            : new Compound(symbol(message.performative()), ListTerm.copyOf(args));
    return new Letter(
        message.receiver(),
        "",
        type,
        content,
        Letter.Form.TERM,
        message.conversation(),
        message.id());
  }

  private Symbol symbol(String spelling) {
    Symbol last = performative;
    if (!last.asText().equals(spelling)) {
      last = new Symbol(spelling);
      performative = last;
    }
    return last;
  }

  private Message message(Letter letter, String conversation, long inReplyTo) {
    Term content = Content.term(letter);
    MessageType type = letter.type();
    boolean plain =
        inReplyTo == 0
            || type.name().equals(MessageType.ANSWER.name())
            || type.isA(MessageType.FAILURE);
    String name = type.name();
    List<Term> args;
    if (plain && content instanceof Compound compound) {
      name = compound.name().asText();
      args = compound.args().asList();
    } else if (inReplyTo == 0 && content instanceof Symbol word) {
      name = word.asText();
      args = List.of();
    } else {
      args = List.of(content);
    }
    return new Message(
        conversation, letter.peer(), resident.name(), name, args, letter.id(), inReplyTo);
  }

  @Override
  public void receive(Delivery delivery) {
    Letter letter = delivery.letter();
    if (letter.type().isA(MessageType.COMMAND)) {
      delivery.reject(Desk.UNKNOWN_COMMAND);
      return;
    } else if (delivery.isQuestion()) {
      owe(delivery);
    }
    post(new Arrival(letter, letter.conversation(), 0, delivery));
  }

  private synchronized void owe(Delivery question) {
    unanswered.add(question);
    if (unanswered.size() > UNANSWERED) {
      unanswered
          .removeFirst()
          .reject("it has left over " + Notation.count(UNANSWERED, "question") + " unanswered");
    }
  }

  private synchronized boolean owes(Delivery question) {
    return unanswered.contains(question);
  }

  private synchronized boolean pay(Delivery question) {
    return unanswered.remove(question);
  }

  private void post(Arrival arrival) {
    try {
      resident.accept(arrival);
    } catch (LimitException full) {
      if (arrival.delivery != null) {
        pay(arrival.delivery);
        arrival.delivery.reject(String.valueOf(full.getMessage()));
      } else {
        relay()
            .log(
                "drops "
                    + Notation.clip(arrival.original.content(), 200)
                    + ": "
                    + full.getMessage());
      }
    }
  }

  @Override
  public void returned(Letter notice) {
    relay().log(notice.content().toString());
    post(new Arrival(notice, "", 0, null));
  }

  @Override
  public void evicted(String why) {
    relay().log(why);
    resident.stop();
  }

  /** The first reply to a question is its answer. Any other is told. */
  private final class Arrival implements Remote.Origin {
    private final Message original;
    private final @Nullable Delivery delivery;

    private final MessageType type;

    Arrival(Letter letter, String conversation, long inReplyTo, @Nullable Delivery delivery) {
      this.original = message(letter, conversation, inReplyTo);
      this.delivery = delivery;
      this.type = letter.type();
    }

    @Override
    public boolean awaitsReply() {
      return delivery != null && delivery.isQuestion() && owes(delivery);
    }

    @Override
    public @Nullable String unreached() {
      if (!type.isA(MessageType.FAILURE)) {
        return null;
      }
      // Only its own aide may speak of a third agent.
      return original.sender().equals(Names.AIDE) && !original.args().isEmpty()
          ? original.args().getFirst().asText()
          : original.sender();
    }

    @Override
    public Message original() {
      return original;
    }

    @Override
    public void handled() {
      if (delivery != null && !delivery.isQuestion()) {
        delivery.done();
      }
    }

    @Override
    public boolean send(Message reply) {
      if (original.sender().equals(Names.AIDE)) {
        // A handler that replies to everything would otherwise trade refusals with its aide for
        // ever.
        return true;
      } else if (delivery == null || !delivery.isQuestion() || !pay(delivery)) {
        return relay().tell(letter(reply, MessageType.TELL));
      }
      delivery.answer(answer(reply, delivery.letter()));
      return relay().hasRoom();
    }

    private Letter answer(Message reply, Letter question) {
      if (reply.performative().equals("fail")) {
        return new Letter("", MessageType.REFUSAL, new Text(Notation.commas(reply.args())));
      } else if (question.form() == Letter.Form.DECISION
          && reply.args().size() == 1
          && !reply.performative().equals(MessageType.REFUSAL.name())) {
        return new Letter("", MessageType.ANSWER, reply.args().getFirst());
      }
      MessageType named = relay().terms().lattice().find(reply.performative());
      return letter(
          reply,
          named != null && named.isA(MessageType.ANSWER) && !named.isA(MessageType.FAILURE)
              ? named
              : MessageType.ANSWER);
    }

    @Override
    public Runnable watch(String resident, boolean seen, Remote.Watcher watcher) {
      return Member.this.watch(name(), seen, watcher);
    }

    @Override
    public boolean holdsBack(String sender, Runnable resume) {
      return Member.this.holdsBack(resume);
    }
  }
}

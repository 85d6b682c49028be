package parley.aide;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import parley.aide.notation.Content;
import parley.aide.relay.Delivery;
import parley.aide.relay.Letter;
import parley.aide.relay.Relay;
import parley.aide.relay.RollCall;
import parley.aide.types.MessageType;
import parley.checker.guard.Guarded;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.runtime.Mind;
import parley.runtime.Question;
import parley.runtime.Reply;

/** An agent of the network that plays one agent of a {@link Guarded} scene. */
final class Player {

  final String name;
  private final Relay relay;
  private final Queue<Delivery> sent = new ArrayDeque<>();

  /** The message that the scene is judging. */
  private @Nullable Delivery judged;

  private @Nullable Reply reply;
  private @Nullable String lost;

  /**
   * Stops the roll call. One that owes a message, and is nowhere on the network, will never send
   * it.
   */
  private @Nullable Runnable calling;

  Player(Relay relay, String name) {
    this.relay = relay;
    this.name = name;
  }

  /** Takes the verdict on its last message, and the scene's wish for the next. */
  synchronized void ask(Question question, Reply next) {
    String refusal = question.args().getFirst().asText();
    if (judged != null && refusal.isEmpty()) {
      judged.answer(
          new Letter("", relay.terms().lattice().assent(judged.letter().type()), new Symbol("ok")));
    } else if (judged != null) {
      relay.log("refuses a message from " + name + ": " + Notation.printable(refusal));
      judged.reject(refusal);
    }
    judged = null;
    reply = next;
    next.onClose(() -> closed(next));
    if (calling == null) {
      calling = RollCall.start(relay, name, RollCall.Standing.NEEDED, this::end);
    }
    offer();
  }

  private synchronized void closed(Reply over) {
    if (over.equals(reply)) {
      reply = null;
      stopCalling();
    }
  }

  private void stopCalling() {
    if (calling != null) {
      calling.run();
      calling = null;
    }
  }

  synchronized void receive(Delivery delivery) {
    if (lost != null) {
      delivery.reject(lost);
    } else if (delivery.letter().type().isA(MessageType.FAILURE)) {
      delivery.done();
      lost("has rejected a message: " + delivery.letter().brief());
    } else if (delivery.letter().type().isA(MessageType.COMMAND)
        && !Content.term(delivery.letter()).equals(new Symbol("finished"))) {
      delivery.reject("a scene takes only the command finished");
    } else {
      sent.add(delivery);
      offer();
    }
  }

  /** The conversation has ended. */
  synchronized void dismiss() {
    lost = "the conversation has ended";
    stopCalling();
    if (judged != null) {
      judged.reject(lost);
    }
    judged = null;
    while (sent.poll() instanceof Delivery late) {
      late.reject(lost);
    }
  }

  void lost(String why) {
    end(name + " " + why);
  }

  private synchronized void end(@Nullable String why) {
    lost = lost == null ? why : lost;
    offer();
  }

  private void offer() {
    if (reply instanceof Reply open && (!sent.isEmpty() || lost != null)) {
      reply = null;
      judged = sent.poll();
      open.answer(
          judged == null
              ? Mind.fail(lost)
              : judged.letter().type().isA(MessageType.COMMAND)
                  ? List.of()
                  : List.of(judged.letter().part(), Content.term(judged.letter())));
    }
  }

  /** Passes a message of the scene on. This holds the scene up for as long as there is no room. */
  void forward(Message message) {
    var content = new Compound(new Symbol(message.performative()), ListTerm.copyOf(message.args()));
    try {
      relay.awaitRoom();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    relay.tell(
        new Letter(
            name,
            message.sender(),
            MessageType.TELL,
            content,
            Letter.Form.TERM,
            message.conversation(),
            message.id()));
  }
}

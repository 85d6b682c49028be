package parley.aide.desk;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.aide.relay.Delivery;
import parley.aide.relay.Letter;
import parley.aide.relay.Receiver;
import parley.aide.relay.Relay;
import parley.aide.relay.Trouble;
import parley.aide.trust.Names;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Term;

/**
 * Stands between one reasoner and its relay. One thread brings what the reasoner says, and the
 * event loop brings what the network says. After a Request or a Question the desk is in <i>wait
 * mode</i>: it listens to the network alone, until it has handed over what is awaited.
 */
public final class Desk implements Receiver {
  /** Why a command is rejected where there is no engine to carry it out on. */
  public static final String UNKNOWN_COMMAND =
      "its aide knows only the commands inspect, bad-address and update-address";

  private record Wish(Predicate<MessageType> wanted, Consumer<Inbox.Item> then) {}

  private final Inbox inbox = new Inbox();
  private final boolean takesCommands;
  private final Consumer<String> evicted;
  private @Nullable Relay relay;
  private @Nullable Rings rings;
  private @Nullable Wish wish;
  private int answersAwaited;

  /** The one question that the reasoner has been given, or any letter that an engine works on. */
  private @Nullable Delivery pending;

  /** It has been told once that it must answer before it asks for more. */
  private boolean reminded;

  /** The reasoner has ended, though not all that it said may have been read yet. */
  private boolean deaf;

  private boolean finished;
  private long returned;

  /**
   * Makes a desk, which needs its relay before anything else.
   *
   * @param takesCommands whether commands that the relay does not know wait for {@link #take}
   * @param evicted takes the reason if the agent loses its name
   */
  public Desk(boolean takesCommands, Consumer<String> evicted) {
    this.takesCommands = takesCommands;
    this.evicted = evicted;
  }

  /** Gives it the relay whose receiver it is. */
  public synchronized void attach(Relay own) {
    relay = own;
    rings = new Rings(own);
    tick();
  }

  private synchronized void tick() {
    if (!finished) {
      rings().tick();
      relay().later(Rings.PERIOD, this::tick);
    }
  }

  /** Its relay. */
  public Relay relay() {
    return Objects.requireNonNull(relay);
  }

  private Rings rings() {
    return Objects.requireNonNull(rings);
  }

  /** Acts on what the reasoner has said. It first waits for normal mode, and for room to send. */
  public void perform(Utterance said, Ear ear) throws InterruptedException {
    awaitNormalMode();
    switch (said) {
      case Utterance.Fetch(MessageType wanted) -> fetch(wanted, ear);
      case Utterance.Ask(Letter letter, long timeout) -> ask(letter, timeout, ear);
      case Utterance.Tell(Letter letter) -> {
        for (String receiver : receivers(letter)) {
          relay().awaitRoom();
          relay().tell(letter.to(receiver));
        }
      }
      case Utterance.Answer(Letter letter) -> {
        relay().awaitRoom();
        answer(letter);
      }
      case Utterance.Garbled garbled -> refuse(garbled, ear);
    }
  }

  /** Like {@link #perform}, but waits for what comes of it. That is nothing once it is deaf. */
  public List<Letter> exchange(Utterance said) throws InterruptedException {
    var heard = new ArrayList<Letter>();
    perform(
        said,
        (letter, _, then) -> {
          heard.add(letter);
          then.run();
        });
    awaitNormalMode();
    synchronized (this) {
      return List.copyOf(heard);
    }
  }

  /** Waits until all that the reasoner has asked for is handed over, or it has ended. */
  public synchronized void awaitNormalMode() throws InterruptedException {
    while ((wish != null || answersAwaited > 0) && !deaf) {
      wait();
    }
  }

  private static List<String> receivers(Letter letter) {
    return letter.peer().indexOf(',') < 0
        ? List.of(Name.normal(letter.peer()))
        : Stream.of(Name.normal(letter.peer()).split(",", -1)).toList();
  }

  private synchronized void fetch(MessageType wanted, Ear ear) {
    if (pending != null && !reminded && !deaf) {
      reminded = true;
      refuse(
          new Utterance.Garbled(
              MessageType.FETCH,
              "the question from " + pending.letter().peer() + " must be answered first"),
          ear);
      return;
    } else if (pending != null) {
      reject("its reasoner went on without answering");
    }
    await(
        type ->
            (wanted.isA(MessageType.FETCH) || type.isA(wanted)) && !type.isA(MessageType.COMMAND),
        item -> {
          Delivery delivery = item.delivery();
          pending = delivery != null && delivery.isQuestion() ? delivery : null;
          ear.hear(
              item.letter(), true, delivery == null || pending != null ? () -> {} : delivery::done);
        });
  }

  /**
   * Waits for the oldest letter, for an engine that its aide drives. Each is then pending until
   * {@link #answer} or {@link #reject}. Returns null once the reasoner has ended.
   */
  public synchronized @Nullable Letter take() throws InterruptedException {
    var taken = new AtomicReference<@Nullable Letter>();
    reject("its reasoner went on without answering");
    await(
        _ -> true,
        item -> {
          pending = item.delivery();
          taken.set(item.letter());
        });
    awaitNormalMode();
    return taken.get();
  }

  private void await(Predicate<MessageType> wanted, Consumer<Inbox.Item> then) {
    reminded = false;
    wish = deaf ? null : new Wish(wanted, then);
    grant();
  }

  private void grant() {
    if (wish instanceof Wish it && inbox.take(it.wanted) instanceof Inbox.Item item) {
      wish = null;
      it.then.accept(item);
      notifyAll();
    }
  }

  private void ask(Letter letter, long timeout, Ear ear) throws InterruptedException {
    List<String> receivers = receivers(letter);
    var answers = new Letter[receivers.size()];
    synchronized (this) {
      answersAwaited = answers.length;
    }
    for (int i = 0; i < answers.length; i++) {
      int place = i;
      relay().awaitRoom();
      put(letter.to(receivers.get(i)), timeout, answer -> collect(answers, place, answer, ear));
    }
  }

  private synchronized void put(Letter question, long timeout, Consumer<Letter> collect) {
    String agent = Names.agent(question.peer());
    if (agent.equals(relay().name())) {
      collect.accept(Trouble.REJECTED.answer(agent, "an agent cannot question itself"));
    } else if (deaf || timeout != Relay.FOR_EVER) {
      relay().ask(question, timeout, collect);
    } else {
      var number = new AtomicLong();
      number.set(relay().ask(question, timeout, answer -> released(number, answer, collect)));
      rings().waitsFor(number.get(), agent);
    }
  }

  private synchronized void released(AtomicLong number, Letter answer, Consumer<Letter> collect) {
    rings().answered(number.get());
    collect.accept(answer);
  }

  private synchronized void collect(Letter[] answers, int place, Letter answer, Ear ear) {
    answers[place] = answer;
    if (deaf && answer.peer().equals(Names.AIDE) && !finished) {
      relay().log(answer.brief());
    } else if (!deaf && --answersAwaited == 0) {
      for (Letter each : answers) {
        ear.hear(each, false, () -> {});
      }
      notifyAll();
    }
  }

  /** Whether the reasoner owes an answer. */
  public synchronized boolean isPending() {
    return pending != null;
  }

  /** Answers the pending question. With none, the answer is discarded. */
  public synchronized void answer(Letter answer) {
    Lattice lattice = relay().terms().lattice();
    if (pending == null) {
      relay().log("discards an answer, as no question is pending: " + answer.brief());
    } else if (pending.isQuestion() && !lattice.allows(pending.letter().type(), answer.type())) {
      MessageType asked = pending.letter().type();
      String why =
          "the answer is of type %s, and %s expects %s"
              .formatted(answer.type(), asked, Notation.commas(lattice.responses(asked)));
      relay().log(why);
      reject(why);
    } else {
      release(pending).answer(answer);
    }
  }

  /** Counts the pending letter as dealt with, unless it needs an answer. */
  public synchronized void settle() {
    if (pending != null && !pending.isQuestion()) {
      release(pending).done();
    }
  }

  /** Tells the sender of the pending letter, if there is one, that nothing will come of it. */
  public synchronized void reject(String why) {
    if (pending != null) {
      release(pending).reject(why);
    }
  }

  private Delivery release(Delivery delivery) {
    pending = null;
    rings().paid(delivery);
    return delivery;
  }

  /** A reasoner that may now be waiting must get something, and so must whoever waits for it. */
  private synchronized void refuse(Utterance.Garbled garbled, Ear ear) {
    relay().log("refuses what its reasoner said: " + garbled.why());
    MessageType verb = garbled.verb();
    Letter refusal = Trouble.REJECTED.answer(Names.AIDE, garbled.why());
    if (verb == null) {
      return;
    } else if (verb.isAsked() || verb.isA(MessageType.FETCH)) {
      ear.hear(refusal, !verb.isAsked(), () -> {});
    } else if (verb.isA(MessageType.TELL) || verb.isA(MessageType.COMMAND)) {
      notice(refusal);
    } else if (verb.isA(MessageType.ANSWER)) {
      reject("its reasoner's answer cannot be read: " + garbled.why());
    }
  }

  @Override
  public synchronized void receive(Delivery delivery) {
    if (delivery.letter().type().isA(MessageType.COMMAND) && !takesCommands) {
      delivery.reject(UNKNOWN_COMMAND);
      return;
    } else if (finished) {
      turnDown(delivery);
      return;
    } else if (delivery.isQuestion()) {
      rings().owe(delivery);
    } else if (delivery.letter().type().isA(MessageType.FAILURE)) {
      relay().log(delivery.letter().brief());
    }
    inbox.add(delivery.letter(), delivery);
    grant();
  }

  @Override
  public synchronized void returned(Letter notice) {
    returned++;
    relay().log(notice.content().toString());
    notice(notice);
  }

  private void notice(Letter notice) {
    inbox.add(notice.as(notice.type().as(MessageType.TELL)), null);
    grant();
  }

  @Override
  public void evicted(String why) {
    evicted.accept(why);
  }

  @Override
  public synchronized void signal(String sender, Term signal) {
    rings().signal(sender, signal);
  }

  @Override
  public synchronized List<String> describe() {
    return List.of(
        wish != null
            ? "wait mode, for a message"
            : answersAwaited > 0 ? "wait mode, for an answer" : "normal mode",
        pending == null
            ? "no pending question"
            : "a pending question from " + pending.letter().peer(),
        Notation.count(inbox.size(), "message") + " in the buffer");
  }

  /** The reasoner has ended, so nothing more is handed to it and it waits for nothing. */
  public synchronized void deafen() {
    deaf = true;
    wish = null;
    notifyAll();
  }

  /** All that the reasoner said has been read. Nobody need wait for its answers any longer. */
  public synchronized void finish() {
    deafen();
    finished = true;
    if (pending != null) {
      turnDown(release(pending));
    }
    while (inbox.take(MessageType::isAsked) instanceof Inbox.Item item) {
      turnDown(Objects.requireNonNull(item.delivery()));
    }
  }

  /** Anything but a question comes back to its sender when the relay leaves. */
  private static void turnDown(Delivery delivery) {
    if (delivery.isQuestion()) {
      delivery.fail(Trouble.UNDELIVERABLE, "its reasoner ended without answering");
    }
  }

  /** How many of the letters that the reasoner told have come back. */
  public synchronized long returnedCount() {
    return returned;
  }
}

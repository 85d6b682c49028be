package parley.strobe;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Decision;
import parley.kernel.KindException;
import parley.kernel.Notation;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.scheme.Image;
import parley.scheme.Interpreter;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Unhandled;

/**
 * One STROBE agent, for one thread at a time. It listens, reads, evaluates and replies only when it
 * is told to {@link #work}.
 */
public final class Agent {
  final Outside outside;
  final Rations rations;
  final Roster roster = new Roster();
  final Lessons lessons = new Lessons();
  final Calendar calendar = new Calendar();
  final Goals goals = new Goals(this);
  final Scenes scenes = new Scenes(this);
  final Errands errands = new Errands(this);
  final Transactions transactions = new Transactions(this);
  final Interpreter scheme =
      new Interpreter(Words.LIBRARY, (_, text) -> transactions.note("print", text), this);

  /** The messages that have paused. */
  final ArrayDeque<Job> paused = new ArrayDeque<>();

  Environment global = new Environment(scheme.store.world());

  private final Reception reception = new Reception(this, roster);

  /** Makes one that knows the standard names alone. */
  public Agent(Rations rations, Outside outside) {
    this.rations = rations;
    this.outside = outside;
  }

  /**
   * Evaluates a file in the global environment.
   *
   * @throws BadInputException at its first error
   */
  public void load(Source source) {
    errands.load(source);
  }

  /**
   * Lets messages with a protocol field be handed to a scene, in which one agent is played from
   * outside.
   *
   * @throws BadInputException if it has no such agent, or has inputs
   */
  public void speak(String protocol, Protocol guarded) {
    scenes.add(protocol, guarded);
  }

  /** Takes a message, to be read later. The token comes back with its reply. */
  public void receive(Letter letter, @Nullable Object token) {
    if (reception.refusal(letter) instanceof String cause) {
      refuse(letter, token, cause);
    } else {
      reception.queue(letter, token);
    }
  }

  /**
   * Asks a procedure of the global environment for a decision. The verdict comes during some later
   * work.
   */
  public void decide(String asker, Decision decision, List<Term> args, Consumer<Verdict> then) {
    var decisions = new Decisions(this);
    errands.later(
        new Errand(
            asker.intern(),
            () -> decisions.task(decision, args),
            value -> then.accept(decisions.verdict(decision, value)),
            error ->
                then.accept(
                    new Verdict.Broke(error.diagnostic().headline().replaceFirst("error: ", "")))));
  }

  Verdict decideNow(String asker, Decision decision, List<Term> args) {
    var verdict = new ArrayList<Verdict>();
    decide(asker, decision, args, verdict::add);
    errands.finish();
    return verdict.getFirst();
  }

  /**
   * Begins every message that can begin, and then takes one slice of a longer job. Says whether it
   * could go on at once.
   */
  public boolean work() {
    while (roster.next() instanceof Partner partner) {
      read(partner);
    }
    if (paused.poll() instanceof Job job) {
      advance(job);
    }
    if (calendar.next() != Long.MAX_VALUE && !goals.areUnderWay()) {
      calendar.ring(outside.now());
    }
    errands.advance();
    return roster.hasReady() || !paused.isEmpty() || !errands.isEmpty();
  }

  /** When a goal or a timer is next due, or {@link Long#MAX_VALUE}. */
  public long nextDue() {
    return calendar.next();
  }

  /** Those whom it has met, in that order. */
  public Set<String> partners() {
    return Collections.unmodifiableSet(roster.met);
  }

  /**
   * The definitions in which a partner's environment differs from the global one, by name; or null
   * if it has none.
   */
  public @Nullable List<String> taught(String name) {
    if (!(roster.find(name) instanceof Partner partner)
        || !(partner.environment instanceof Environment own)) {
      return null;
    }
    errands.finish();
    return new Difference(scheme, rations.message()).between(global.world, own.world);
  }

  /**
   * Its whole state, with the messages that wait or have paused.
   *
   * @throws IllegalStateException if a conversation of a scene is open
   */
  public byte[] store() {
    if (scenes.isAnyOpen()) {
      throw new IllegalStateException("an agent cannot be stored while it is in a scene");
    }
    errands.finish();
    return Image.write(Words.LIBRARY, walker -> new Snapshot(this, walker).walk());
  }

  /**
   * The agent that was stored. Replies to the messages that it held come with no token.
   *
   * @throws KindException if the bytes are damaged, or of another format
   */
  public static Agent restore(byte[] stored, Rations rations, Outside outside) {
    var agent = new Agent(rations, outside);
    var snapshot = new ArrayList<Snapshot>();
    Image.read(Words.LIBRARY, stored, walker -> snapshot.add(new Snapshot(agent, walker).walk()));
    snapshot.getFirst().resume();
    agent.scheme.store.enter(agent.global.world);
    agent.errands.findHooks();
    return agent;
  }

  boolean isFull() {
    return roster.bytes + lessons.bytes > rations.total();
  }

  void send(Letter letter, @Nullable Object token) {
    if (roster.find(letter.partner()) instanceof Partner partner) {
      roster.remember(partner, letter, true);
    }
    outside.send(letter, token);
  }

  private void refuse(Letter letter, @Nullable Object token, String cause) {
    if (Letter.replyTo(letter.performative()) instanceof String performative) {
      send(new Letter(letter.partner(), performative, Letter.error(cause)), token);
    } else {
      outside.log(
          Notation.printable("[" + Notation.clip(letter.partner(), 100) + "] error: " + cause));
    }
  }

  private void read(Partner partner) {
    Environment environment =
        partner.environment != null ? partner.environment : reception.welcome(partner);
    if (environment != null && environment.world.isBusy()) {
      environment.queued.add(partner);
      return;
    }
    Partner.Waiting message = roster.take(partner);
    if (environment != null) {
      advance(new Job(environment, partner, message));
    } else {
      refuse(message.letter(), message.token(), "this agent has no environment for this partner");
      roster.schedule(partner);
      roster.dismiss(partner);
    }
  }

  private void advance(Job job) {
    Partner partner = Objects.requireNonNull(job.partner);
    Letter letter = job.letter();
    var taught = new ArrayList<String>(0);
    try {
      if (!transactions.slice(
          job,
          () ->
              scheme.task(
                  "%take",
                  Words.message(
                      scheme.realm, letter, Words.content(scheme.store, letter.content()))),
          end -> taught.addAll(conclude(job, partner, end)))) {
        paused.add(job);
        return;
      }
      roster.remember(partner, letter, false);
      transactions.perform(job);
    } catch (Unhandled error) {
      roster.remember(partner, letter, false);
      refuse(
          letter, Objects.requireNonNull(job.message).token(), String.valueOf(error.getMessage()));
    }
    roster.schedule(partner);
    job.environment.queued.forEach(roster::schedule);
    job.environment.queued.clear();
    for (String name : taught) {
      errands.now(
          new Errand(
              partner.name,
              () -> {
                lessons.shape(scheme.realm, partner.name, name, rations.message());
                return scheme.task("list");
              },
              _ -> {},
              _ -> lessons.remove(partner.name, name)));
      if (lessons.source(partner.name, name) != null) {
        errands.hook("learn", partner.name, () -> List.of(partner.name, name), _ -> {});
      }
    }
    goals.stir();
  }

  /** Gives the names of the lessons in a message that is about to commit. */
  private List<String> conclude(Job job, Partner partner, Object end) {
    if (!end.equals(scheme.realm.standard("%take").value)) {
      throw new Wrong("this continuation was taken outside any message, and leads to no reply");
    }
    return errands.hasHook("learn") && !isFull()
        ? lessons.study(scheme.realm, partner.name, job.names)
        : List.of();
  }
}

package parley.dialogue;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.SequencedSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.Alarms;
import parley.kernel.Behaviour;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.Scale;
import parley.kernel.Source;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Thrown;

/**
 * An i-dialogue as a behaviour, whose state and messages are terms. A step that reads what has not
 * arrived is dropped, and run again once more has come from that partner.
 *
 * <p>It has seat 0, and each partner a {@linkplain #partner seat} whose number is also the ticket
 * of the question for that partner's next message. A driver may let it {@link #hear} a message that
 * it has not asked for. Its one result is {@code state}.
 */
@SuppressWarnings("ReferenceEquality")
public final class Live implements Behaviour {
  private static final Decision NEXT =
      Decision.open(0, Decision.MOVE, List.of(), new Source("dialogue", "").span(0, 0));

  final Lines lines = new Lines();
  final Ring<Term, Term, Term> ring;

  private final Alarms alarms = new Alarms(Integer.MAX_VALUE / 2);
  private final Queue<String> removed = new ArrayDeque<>();

  private final SequencedSet<String> silent = new LinkedHashSet<>();

  /** Those of the latest advance. */
  private @Nullable Effects effects;

  private boolean waiting;

  /** Whom the step waits for, or null if that is anyone. */
  private @Nullable Line awaited;

  private @Nullable Object replyTo;
  private boolean finished;

  /**
   * Makes one at its start.
   *
   * @throws KindException if a partner's step is not in the script
   */
  public Live(Script<Term, Term, Term> script, Term state) {
    this(script, state, _ -> null);
    script.partners.forEach((partner, step) -> ring.add(partner, step, null));
  }

  Live(
      Script<Term, Term, Term> script,
      Term state,
      Function<String, @Nullable Step<Term, Term, Term>> taught) {
    ring = new Ring<>(script, state, lines::joining);
    ring.overrule(taught);
  }

  /**
   * The dialogue that was stored, with the steps of those names.
   *
   * @param teach takes its lessons, and gives what {@link #overrule} takes
   * @throws KindException if the bytes are damaged or of another format, or a step is missing
   */
  public static Live restore(
      byte[] stored,
      Script<Term, Term, Term> script,
      Function<List<String>, Function<String, @Nullable Step<Term, Term, Term>>> teach) {
    return Snapshot.read(stored, (state, lessons) -> new Live(script, state, teach.apply(lessons)));
  }

  /**
   * Its state, its partners, and all that has come from them or waits to go to them.
   *
   * @param lessons the source of the steps that it has been taught
   */
  public byte[] store(List<String> lessons) {
    return Snapshot.write(this, lessons);
  }

  /** Gives steps that win over those of the script, by name; or null where there is none. */
  public void overrule(Function<String, @Nullable Step<Term, Term, Term>> taught) {
    ring.overrule(taught);
    waiting = false;
  }

  /**
   * Makes changes between two turns.
   *
   * @throws KindException at the first that names an unknown partner or step
   */
  public void change(List<Change<Term, Term>> changes) {
    waiting = false;
    compute(changes);
    ring.change(changes);
  }

  /** Sets how long a partner may keep a step waiting, from the next wait on; 0 for no limit. */
  public void deadline(String partner, long millis) {
    Line line = lines.named(partner);
    line.patience = millis;
    if (line.asked) {
      listen(line);
    }
  }

  /** Says whether a partner has no room. Its next output then waits, and so do the steps. */
  public void hold(String partner, boolean full) {
    if (full || lines.byName.containsKey(partner)) {
      lines.named(partner).held = full;
    }
  }

  /** Repeats its question for a partner's next message, if that is open. */
  public void askAgain(String partner) {
    if (lines.byName.get(partner) instanceof Line line && line.asked) {
      line.asked = false;
      listen(line);
    }
  }

  /**
   * The partners of whom one must speak before it does anything more; or null if it can move, or
   * room or a deadline may let it.
   */
  public @Nullable List<String> awaited() {
    if (finished || canMove() || !lines.posts.isEmpty()) {
      return null;
    }
    List<Line> all =
        lines.byName.values().stream()
            .filter(
                line -> awaited == null ? line.asked : line == awaited || !line.needed.isEmpty())
            .toList();
    return all.stream().anyMatch(line -> line.timer != null)
        ? null
        : all.stream().map(line -> line.partner).toList();
  }

  /** Whether the next turn is whoever's has an input. */
  public boolean isOpenToAnyone() {
    return ring.open;
  }

  /** Whether a partner has a place in the order. */
  public boolean has(String partner) {
    return ring.has(partner);
  }

  /** The name of the partner in a seat. */
  public String partner(int seat) {
    return lines.at(seat).partner;
  }

  /** While it sends: the token of the latest message from that partner that a step had used. */
  public @Nullable Object replyTo() {
    return replyTo;
  }

  /** The next partner that has been removed, and has been sent all; or null. */
  public @Nullable String takeRemoved() {
    return removed.poll();
  }

  /** The next partner whose deadline has passed, or null. */
  public @Nullable String takeSilent() {
    return silent.isEmpty() ? null : silent.removeFirst();
  }

  /**
   * Checks that a step is known.
   *
   * @throws KindException if it is not
   */
  public void require(String step) {
    ring.step(step);
  }

  /** Takes a message, and says whether its partner's stream was still open. */
  public boolean hear(String partner, Term message, @Nullable Object token) {
    Line line = lines.named(partner);
    boolean taken = lines.promises.take(line, message) || lines.add(line, message, token);
    heardFrom(line);
    return taken;
  }

  /** A partner has gone: for a reason, which then is its last input, or in good order. */
  public void lose(String partner, @Nullable String reason) {
    Line line = lines.named(partner);
    if (reason != null) {
      lines.add(line, Messages.failed(reason), null);
    }
    lines.add(line, Messages.FINISHED, null);
    lines.promises.forget(line, Messages.failed(reason != null ? reason : partner + " has ended"));
    heardFrom(line);
  }

  /**
   * Something could not be sent to a partner. That is the value of all that it owes, if it does.
   */
  public void bounce(String partner, String reason) {
    interrupt(lines.named(partner), Messages.failed(reason), true);
  }

  private void interrupt(Line line, Term why, boolean always) {
    if (!always) {
      silent.add(line.partner);
    }
    if (line.wanted || (always && line.needed.isEmpty())) {
      lines.add(line, why, null);
    }
    lines.promises.giveUp(line, why);
    heardFrom(line);
  }

  private void heardFrom(Line line) {
    waiting &= awaited != null && awaited != line;
    stopListening(line);
    if (effects != null && !finished && (line.wanted || !line.needed.isEmpty())) {
      listen(line);
    }
  }

  private void stopListening(Line line) {
    line.asked = false;
    line.due = 0;
    if (line.timer != null) {
      line.timer.run();
      line.timer = null;
    }
  }

  private void listen(Line line) {
    Effects world = Objects.requireNonNull(effects);
    if (line.patience > 0 && line.timer == null) {
      line.due = line.due > 0 ? line.due : world.after(line.patience);
      line.timer = alarms.set(line.due, () -> interrupt(line, Messages.SILENCE, false), world);
    }
    if (!line.asked) {
      line.asked = true;
      world.ask(line.seat, line.seat, NEXT, List.of(), NEXT.place());
    }
  }

  private void want(Line line) {
    line.wanted = true;
    listen(line);
  }

  @Override
  public int advance(int quota, Effects world) {
    if (effects == null) {
      effects = world;
      lines.byName.values().stream().filter(line -> !line.needed.isEmpty()).forEach(this::listen);
    }
    int steps = 0;
    for (; steps < quota && canMove(); steps++) {
      if (lines.posts.poll() instanceof Line.Post post) {
        send(post, world);
      } else if (ring.done) {
        finish(Status.DONE, List.of());
      } else {
        step();
      }
    }
    return steps;
  }

  private void send(Line.Post post, Effects world) {
    Line line = post.to();
    if (!(post.message() instanceof Term message)) {
      stopListening(line);
      lines.drop(line);
      silent.remove(line.partner);
      removed.add(line.partner);
      waiting = false;
      return;
    }
    replyTo = post.token();
    if (world.sending(1)) {
      world.sent(0, line.seat, Messages.performative(message), Messages.args(message), 0);
    }
    if (!line.needed.isEmpty()) {
      listen(line);
    }
  }

  private void step() {
    if (ring.open && lines.floor.next() instanceof Line speaker) {
      ring.present = speaker;
      ring.open = false;
    }
    if (ring.open || !(ring.present instanceof Line line)) {
      lines.floor.invite(this::want);
      await(null);
    } else if (line.step instanceof Reading<?, ?, ?> && line.inputs.pending != null) {
      want(line);
      await(line);
    } else {
      attempt(line);
    }
  }

  private void await(@Nullable Line line) {
    waiting = true;
    awaited = line;
  }

  private void attempt(Line line) {
    String step = line.stepName;
    try {
      Turn<Term, Term, Term> turn = ring.attempt();
      Line.compute(turn.outputs());
      Inbox.compute(turn.unused());
      compute(turn.changes());
      ring.commit(turn);
    } catch (NotYet missing) {
      if (missing.promise == null) {
        want(missing.line);
        await(missing.line);
      } else {
        lines.promises.need(missing.promise);
        await(missing.line);
        waiting = !missing.promise.isKnown();
      }
    } catch (RuntimeException e) {
      Status status = e instanceof LimitException ? Status.ERROR : Status.FAILED;
      String cause =
          e instanceof LimitException || e instanceof StepException
              ? ": " + e.getMessage()
              : " threw " + Thrown.describe(e);
      finish(
          status,
          List.of(
              new Diagnostic(
                  status.toString(),
                  null,
                  Notation.printable("the step " + step + " for " + line.partner + cause))));
    }
  }

  private static void compute(List<Change<Term, Term>> changes) {
    for (int i = 0; i < changes.size(); i++) {
      Line.compute(changes.get(i).outputs);
      Inbox.compute(changes.get(i).unused);
    }
  }

  private void finish(Status status, List<Diagnostic> why) {
    lines.posts.clear();
    halt();
    Objects.requireNonNull(effects).finish(new Ending(status, unread(), why));
  }

  /** Withdraws its timers, and makes it move no more. */
  public void halt() {
    finished = true;
    lines.byName.values().forEach(this::stopListening);
  }

  /** How many messages no step has used. */
  public long unread() {
    return lines.unused();
  }

  @Override
  public boolean canMove() {
    return !finished
        && (lines.posts.peek() instanceof Line.Post post
            ? !post.to().held || post.message() == null
            : !waiting);
  }

  @Override
  public void answered(int ticket, Term value) {
    hear(partner(ticket), value, null);
  }

  @Override
  public void declined(int ticket, String reason) {
    lose(partner(ticket), reason);
  }

  @Override
  public void timerFired(int ticket) {
    alarms.fired(ticket);
  }

  @Override
  public Map<String, Term> results() {
    return Map.of("state", ring.state);
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    if (finished || canMove()) {
      return List.of();
    }
    String what;
    if (lines.posts.peek() instanceof Line.Post post) {
      what = "an output waits for room at " + post.to().partner;
    } else if (awaited == null) {
      what = "the dialogue waits for any partner";
    } else {
      what =
          "the step "
              + Objects.requireNonNull(ring.present).stepName
              + " waits for "
              + (awaited.wanted ? "a message" : Notation.commas(awaited.needed.keySet()))
              + " from "
              + awaited.partner;
    }
    return List.of(new Diagnostic(kind, null, Notation.printable(what)));
  }

  @Override
  public void weigh(Scale scale) {
    scale.add(ring.state);
    lines.byName.values().forEach(line -> scale.add(line.inbox.weight));
    lines.posts.forEach(post -> scale.add(post.message()));
  }
}

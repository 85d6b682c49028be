package parley.bdi.agent;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Trigger;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/** An agent's events and intentions: whose turn it is, and what the internal actions do to them. */
final class Intentions {
  /** Events and intentions that one agent may have at once. */
  static final int MOST = 2_000_000;

  final ArrayDeque<Event> events = new ArrayDeque<>();
  private final ArrayDeque<Intention> ready = new ArrayDeque<>();

  /** Those that wait, or are suspended. */
  final Set<Intention> resting = new LinkedHashSet<>();

  private final Agent agent;

  /** The one whose step is being taken. */
  @Nullable Intention current;

  /** The one that is in an atomic plan. */
  private @Nullable Intention atomic;

  Intentions(Agent agent) {
    this.agent = agent;
  }

  void post(Event event) {
    if (events.size() + ready.size() + resting.size() >= MOST) {
      throw new LimitException(
          agent.name + " has more events and intentions than the limit of " + Limits.show(MOST));
    }
    if (event.intention() instanceof Intention it) {
      it.posting = true;
    }
    if (event.intention() != null && event.intention().equals(atomic)) {
      events.addFirst(event);
    } else {
      events.add(event);
    }
  }

  /** Whether a goal can be handled at once, as nothing could come between. */
  boolean isQuiet() {
    return events.isEmpty() && ready.isEmpty();
  }

  @Nullable Event nextEvent() {
    return atomic == null
            || (events.peek() instanceof Event first && atomic.equals(first.intention()))
        ? events.poll()
        : null;
  }

  @Nullable Intention nextIntention() {
    current =
        atomic == null
            ? ready.poll()
            : atomic.queued && ready.removeLastOccurrence(atomic) ? atomic : null;
    if (current != null) {
      current.queued = false;
    }
    return current;
  }

  boolean hasAtomic() {
    return atomic != null;
  }

  boolean canMove() {
    return atomic == null ? !isQuiet() : atomic.queued || atomic.posting;
  }

  /** Puts an intention where it now belongs. */
  void place(Intention it) {
    boolean alive = it.top != null && !it.dropped;
    if (alive && it.isAtomic()) {
      atomic = it;
    } else if (it.equals(atomic)) {
      atomic = null;
    }
    if (alive && (it.waiting != null || it.suspended)) {
      resting.add(it);
      return;
    } else if (!resting.isEmpty()) {
      resting.remove(it);
    }
    if (alive && !it.posting && !it.queued) {
      it.queued = true;
      ready.add(it);
    }
  }

  private Set<Intention> all() {
    var all = new LinkedHashSet<Intention>();
    if (current != null && !current.dropped) {
      all.add(current);
    }
    all.addAll(ready);
    all.addAll(resting);
    events.stream().map(Event::intention).filter(Objects::nonNull).forEach(all::add);
    return all;
  }

  /** The frames of an intention that are for goals, from the top down. */
  private static Stream<Frame> goals(Intention it) {
    return it.frames().filter(frame -> frame.plan.trigger() == Trigger.ACHIEVE);
  }

  List<Value> goals(boolean withEvents) {
    Stream<Struct> posted =
        events.stream()
            .filter(it -> withEvents && it.trigger() == Trigger.ACHIEVE)
            .map(Event::literal);
    return Stream.concat(
            posted, all().stream().flatMap(Intentions::goals).map(frame -> frame.event))
        .map(Copier::apart)
        .toList();
  }

  /** The lowest frame of an intention whose goal fits. */
  private @Nullable Frame frameFor(Intention it, Value goal) {
    return goals(it)
        .filter(frame -> agent.fits(goal, frame.event))
        .reduce((_, lower) -> lower)
        .orElse(null);
  }

  private boolean isFor(Event event, Value goal) {
    return event.trigger() == Trigger.ACHIEVE && agent.fits(goal, event.literal());
  }

  /** Takes an intention out of whatever it waits in. */
  private void interrupt(Intention it) {
    it.withdraw.run();
    it.withdraw = () -> {};
    it.waiting = null;
    if (it.posting) {
      events.removeIf(event -> it.equals(event.intention()));
    }
    if (it.queued) {
      ready.remove(it);
    }
    it.posting = false;
    it.queued = false;
  }

  void discard(Intention it) {
    interrupt(it);
    it.dropped = true;
    place(it);
    if (it.asker != null) {
      it.asker.accept(null);
    }
  }

  /** Drops what is for a goal, or everything but the present intention if that is null. */
  void drop(@Nullable Value goal, boolean posted, boolean intended) {
    for (Event event : List.copyOf(events)) {
      if (posted
          && (goal == null || isFor(event, goal))
          && events.remove(event)
          && event.intention() instanceof Intention it) {
        discard(it);
      }
    }
    all().stream()
        .filter(it -> intended && (goal == null ? !it.equals(current) : frameFor(it, goal) != null))
        .toList()
        .forEach(this::discard);
  }

  /** Ends every pursuit of a goal, as achieved or as failed. */
  void end(Value goal, boolean achieved) {
    for (Intention it : all()) {
      if (frameFor(it, goal) instanceof Frame frame) {
        interrupt(it);
        it.top = frame;
        if (achieved) {
          frame.next = frame.plan.steps().size();
          agent.runner.unwind(it);
        } else {
          agent.runner.fail(it, null, "fail_goal", "it was told to fail");
        }
        place(it);
      }
    }
    for (Event event : List.copyOf(events)) {
      if (isFor(event, goal) && events.remove(event)) {
        Intention it = Objects.requireNonNullElseGet(event.intention(), Intention::new);
        it.posting = false;
        if (!achieved) {
          agent.runner.fail(it, event, "fail_goal", "it was told to fail");
        }
        place(it);
      }
    }
  }

  /** Suspends or resumes what is for a goal, or the present intention if that is null. */
  void suspend(@Nullable Value goal, boolean suspended) {
    for (Intention it : all()) {
      if (goal == null ? it.equals(current) : frameFor(it, goal) != null) {
        it.suspended = suspended;
        it.queued &= !(suspended && ready.remove(it));
        if (!it.equals(current)) {
          place(it);
        }
      }
    }
  }
}

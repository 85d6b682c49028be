package parley.strobe;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Trie;
import parley.scheme.heap.Walker;
import parley.scheme.heap.World;
import parley.scheme.machine.Task;

/**
 * Puts an agent through a walker, in either direction: each list is written from the agent, and
 * read into one that is new.
 */
final class Snapshot {
  private final Agent agent;
  private final Walker walker;
  private final Map<World, Environment> environments = new HashMap<>();

  /** What to do to a new agent once all has been read. */
  private final List<Runnable> steps = new ArrayList<>();

  Snapshot(Agent agent, Walker walker) {
    this.agent = agent;
    this.walker = walker;
  }

  /** The step gets each element when it writes, and null when it reads. */
  private <T> void each(Collection<T> items, Consumer<@Nullable T> step) {
    Iterator<T> next = items.iterator();
    for (int left = walker.number(items.size()); left > 0; left--) {
      step.accept(next.hasNext() ? next.next() : null);
    }
  }

  private <T, F> F field(@Nullable T item, Function<T, F> read, F blank) {
    return walker.part(item == null ? blank : read.apply(item));
  }

  private Environment environment(World world) {
    return environments.computeIfAbsent(world, Environment::new);
  }

  Snapshot walk() {
    agent.scheme.walk(walker);
    World global = walker.part(agent.global.world);
    steps.add(() -> agent.global = environment(global));
    each(agent.paused, this::job);
    each(agent.roster.all(), this::partner);
    each(
        agent.roster.met,
        given -> {
          String name = field(given, it -> it, "");
          steps.add(() -> agent.roster.met.add(name));
        });
    each(
        agent.goals.all,
        goal -> {
          Object procedure = field(goal, it -> it.procedure, (Object) false);
          long due = field(goal, it -> it.due, 0L);
          steps.add(() -> agent.goals.add(procedure, due));
        });
    each(
        agent.lessons.all(),
        given -> {
          var lesson =
              new Lessons.Lesson(
                  field(given, Lessons.Lesson::teacher, ""),
                  field(given, Lessons.Lesson::name, ""),
                  field(given, Lessons.Lesson::source, ""),
                  field(given, Lessons.Lesson::shape, ""));
          steps.add(() -> agent.lessons.add(lesson));
        });
    return this;
  }

  private void job(@Nullable Job given) {
    Letter letter = Letter.walk(walker, given == null ? null : given.letter());
    World world = field(given, it -> it.environment.world, agent.global.world);
    Task task = walker.part(given == null ? null : given.task);
    Trie names = walker.part(given == null ? null : given.names);
    Object[] effects = field(given, it -> it.effects.toArray(), new Object[0]);
    long effectBytes = field(given, it -> it.effectBytes, 0L);
    steps.add(() -> {
      Partner partner = agent.roster.named(letter.partner());
      var job = new Job(environment(world), partner, new Partner.Waiting(letter, null, 0, 0));
      job.task = task;
      job.names = names;
      job.effectBytes = effectBytes;
      Stream.of(effects).forEach(effect -> job.effects.add((Object[]) effect));
      partner.scheduled = true;
      agent.paused.add(job);
    });
  }

  private void partner(@Nullable Partner given) {
    String name = field(given, it -> it.name, "");
    boolean maySend = field(given, it -> it.maySend, false);
    World world =
        walker.part(given == null || given.environment == null ? null : given.environment.world);
    Roster roster = agent.roster;
    steps.add(() -> {
      roster.named(name).maySend = maySend;
      if (world != null) {
        roster.settle(roster.named(name), environment(world));
        roster.weigh(environment(world));
      }
    });
    each(
        given == null ? List.<Partner.Past>of() : given.history,
        past -> {
          Letter letter = Letter.walk(walker, past == null ? null : past.letter());
          boolean sent = field(past, Partner.Past::sent, false);
          steps.add(() -> roster.remember(roster.named(name), letter, sent));
        });
    each(
        given == null ? List.<Partner.Waiting>of() : given.inbox,
        waiting -> {
          Letter letter = Letter.walk(walker, waiting == null ? null : waiting.letter());
          double priority = field(waiting, Partner.Waiting::priority, 0.0);
          long number = field(waiting, Partner.Waiting::number, 0L);
          steps.add(() ->
              roster.post(roster.named(name), new Partner.Waiting(letter, null, priority, number)));
        });
  }

  void resume() {
    steps.forEach(Runnable::run);
  }
}

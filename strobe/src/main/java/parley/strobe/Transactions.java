package parley.strobe;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;
import parley.scheme.Interpreter;
import parley.scheme.heap.Quota;
import parley.scheme.heap.Store;
import parley.scheme.library.Unhandled;
import parley.scheme.machine.Task;

/** Runs jobs a slice at a time, each in its own world and under its own quota. */
final class Transactions {
  private final Agent agent;
  private @Nullable Job running;

  Transactions(Agent agent) {
    this.agent = agent;
  }

  /** The job whose code is running. */
  Job running() {
    return Objects.requireNonNull(running);
  }

  private Quota quota(Job job) {
    return job.partner == null ? agent.rations.own() : agent.rations.message();
  }

  /** Adds an effect to the running job. Those count as memory that it holds. */
  void note(Object... effect) {
    Job job = running();
    for (Object part : effect) {
      job.effectBytes += 24 + (part instanceof String text ? 2L * text.length() : 0);
    }
    if (job.effectBytes > quota(job).memory()) {
      throw quota(job).outOfMemory();
    }
    job.effects.add(effect);
  }

  /**
   * Runs a slice, and says whether the job has ended and is committed.
   *
   * @param start makes its task, the first time
   * @param done takes its value, before it commits
   * @throws Unhandled if it fails; it is then undone
   */
  boolean slice(Job job, Supplier<Task> start, Consumer<Object> done) {
    Interpreter scheme = agent.scheme;
    Store store = scheme.store;
    store.enter(job.environment.world);
    running = job;
    try {
      if (job.task == null) {
        store.begin();
        job.names = scheme.realm.top.table();
        job.task = scheme.metered(quota(job), start);
      }
      Object value = scheme.advance(job.task, quota(job));
      if (agent.roster.weigh(job.environment) && agent.isFull()) {
        throw new Unhandled(
            "out of memory: this agent's partners hold as much as the limit of "
                + (agent.rations.total() >> 20)
                + " MB",
            null);
      }
      if (value != null) {
        scheme.metered(
            quota(job),
            () -> {
              done.accept(value);
              return value;
            });
        store.commit();
      }
      return value != null;
    } catch (Unhandled error) {
      store.rollBack();
      agent.roster.weigh(job.environment);
      throw error;
    } finally {
      running = null;
    }
  }

  /** Does what a job that has committed has noted. */
  void perform(Job job) {
    Roster roster = agent.roster;
    Object token = job.message == null ? null : job.message.token();
    var printed = new StringBuilder();
    for (Object[] effect : job.effects) {
      String who = effect[1] instanceof String text ? text : "";
      Supplier<Letter> letter =
          () -> new Letter(who, (String) effect[2], (String) effect[3], (String) effect[4]);
      switch ((String) effect[0]) {
        case "reply" -> agent.send(letter.get(), token);
        case "send" -> agent.send(letter.get(), null);
        case "scene" -> agent.scenes.take(letter.get(), token);
        case "print" -> printed.append(who);
        case "pursue!" -> agent.goals.add(effect[1], 1);
        case "meet!" -> roster.met.add(roster.named(who).name);
        case "dismiss!" -> {
          roster.dismiss(roster.named(who));
          agent.lessons.dismiss(who);
          agent.scenes.dismiss(who);
        }
        default -> roster.named(who).maySend = effect[0].equals("grant!");
      }
    }
    if (!printed.isEmpty()) {
      String prefix = job.partner == null ? "" : "[" + job.partner.name + "] ";
      printed
          .toString()
          .lines()
          .forEach(
              line -> agent.outside.log(Notation.printable(Notation.clip(prefix + line, 10_000))));
    }
  }
}

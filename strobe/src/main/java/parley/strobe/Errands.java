package parley.strobe;

import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.library.Realm;
import parley.scheme.library.Unhandled;
import parley.scheme.machine.Procedure;
import parley.scheme.text.Parser;

/** The agent's own code, which runs in the global environment, one errand after the other. */
final class Errands {
  private static final List<String> HOOKS = List.of("environment-for", "priority", "learn");

  private final Agent agent;
  private final ArrayDeque<Errand> queue = new ArrayDeque<>();

  /** The job of the first, once it has begun. */
  private @Nullable Job begun;

  /** The hooks that the global environment has replaced. */
  private List<String> hooks = List.of();

  Errands(Agent agent) {
    this.agent = agent;
  }

  boolean hasHook(String name) {
    return hooks.contains(name);
  }

  /** The store must be in the global world. */
  void findHooks() {
    Realm realm = agent.scheme.realm;
    hooks =
        HOOKS.stream()
            .filter(name ->
                realm.value(name) instanceof Procedure it && !it.equals(realm.standard(name).value))
            .toList();
  }

  /** Calls a hook at once, on behalf of a partner. If it fails, that is logged. */
  void hook(String name, String partner, Supplier<List<Object>> args, Consumer<Object> done) {
    now(
        new Errand(
            partner.intern(),
            () -> agent.scheme.task("%hook", name, Lists.of(agent.scheme.store, args.get())),
            done,
            error -> agent.outside.log(error.diagnostic().toString())));
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  void later(Errand next) {
    queue.add(next);
  }

  void now(Errand next) {
    later(next);
    finish();
  }

  void finish() {
    while (!queue.isEmpty()) {
      advance();
    }
  }

  /** Goes on with those that wait, up to the first pause. */
  void advance() {
    for (int left = queue.size(); left > 0 && queue.peek() instanceof Errand first; left--) {
      Job job = begun != null ? begun : new Job(agent.global, null, null);
      begun = job;
      job.sender = first.sender();
      Runnable then;
      try {
        if (!agent.transactions.slice(job, first.task(), first.done())) {
          return;
        }
        findHooks();
        then = () -> agent.transactions.perform(job);
      } catch (Unhandled error) {
        then = () -> first.failed().accept(error);
      }
      queue.remove();
      begun = null;
      then.run();
    }
  }

  /** Evaluates each form of a file, as an errand of its own. */
  void load(Source source) {
    var parser = new Parser(agent.scheme.store, source);
    var ended = new boolean[1];
    while (!ended[0]) {
      now(
          new Errand(
              false,
              () -> {
                Object form = parser.read();
                ended[0] = form == Constant.EOF;
                return agent.scheme.task("eval", form);
              },
              _ -> {},
              error -> {
                throw new BadInputException(List.of(error.diagnostic()));
              }));
    }
  }
}

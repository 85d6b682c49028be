package parley.runtime;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.bdi.Society;
import parley.host.Inputs;
import parley.kernel.BadInputException;
import parley.kernel.Decision;
import parley.kernel.Message;
import parley.kernel.Name;
import parley.kernel.Term;

/**
 * What a setup does for conversations that are journalled, also for those that began with an
 * earlier {@link Edition}: it gives minds and a budget, and watches.
 */
public final class Stewardship {
  /**
   * What a conversation starts from.
   *
   * @param inputs a value for each input, but for those that the seed gives
   * @param seed the seed of its random values, or null if it runs in real time
   */
  public record Beginning(Map<String, Term> inputs, @Nullable Long seed) {}

  private final Setup root;
  private final Map<String, Setup> scenes = new HashMap<>();

  /** Takes a setup, which must not change afterwards. */
  public Stewardship(Setup root) {
    this.root = root;
    var found = new ArrayDeque<>(List.of(root));
    while (found.poll() instanceof Setup scene) {
      if (scenes.putIfAbsent(scene.protocol().name(), scene) == null) {
        scene.bindings.values().stream()
            .map(Setup.Binding::child)
            .filter(Objects::nonNull)
            .forEach(found::add);
      }
    }
  }

  /**
   * Completes the inputs of a new conversation.
   *
   * @throws BadInputException if one has no value of its type
   */
  public Beginning begin(Map<String, ?> ownInputs) {
    Plan plan = root.plan();
    Long seed = plan.nextSeed();
    var inputs =
        new HashMap<>(Inputs.complete(plan.inputs, ownInputs, Plan.random(seed), plan.protocol));
    inputs
        .keySet()
        .removeIf(name ->
            !plan.inputs.containsKey(name)
                && ownInputs.keySet().stream().map(Name::normal).noneMatch(name::equals));
    return new Beginning(inputs, seed);
  }

  /** An input for which the setup has another value than a conversation began with, or null. */
  public @Nullable String otherInput(Map<String, Term> began) {
    return root.inputs.keySet().stream()
        .filter(
            name -> began.get(name) instanceof Term value && !value.equals(root.inputs.get(name)))
        .sorted()
        .findFirst()
        .orElse(null);
  }

  /** Whether any of its scenes has a decision that is declared {@code once}. */
  public boolean hasOnce() {
    return scenes.values().stream()
        .flatMap(it -> it.protocol().decisions().stream())
        .anyMatch(Decision::once);
  }

  /** What a conversation may spend. */
  public Budget budget() {
    return root.budget;
  }

  private @Nullable Setup counterpart(String scene) {
    return scene.isEmpty() ? root : scenes.get(scene);
  }

  /** The mind for a question that a {@link Course} has asked, or null if none is bound. */
  public @Nullable Mind mind(Question question) {
    var asking = (Asking) question;
    Episode episode = asking.episode;
    if (!(counterpart(episode.depth() == 0 ? "" : episode.plan.protocol.name())
        instanceof Setup setup)) {
      return root.fallback;
    }
    Setup.Binding best = setup.binding(asking.episode.plan.cast, asking.seat, asking.declaration());
    return best != null && best.mind() != null ? best.mind() : setup.fallback;
  }

  /** Shows a message of a scene to its watcher. */
  public void show(String scene, Message message) {
    if (counterpart(scene) instanceof Setup setup
        && setup.watcher instanceof Consumer<Message> watcher) {
      root.engine.guarded("a watcher", () -> watcher.accept(message));
    }
  }

  /** Shows what an AgentSpeak agent has printed; or, with no agent, a warning. */
  public void show(String agent, String text) {
    if (!agent.isEmpty() && root.protocol() instanceof Society society) {
      society.listener().printed(agent, text);
    } else {
      root.engine.notices.accept(agent.isEmpty() ? text : "[" + agent + "] " + text);
    }
  }

  /** Says that a conversation has ended. */
  public void ended(Outcome outcome) {
    if (root.farewell instanceof Consumer<Outcome> action) {
      root.engine.guarded("an action given to onEnd", () -> action.accept(outcome));
    }
  }
}

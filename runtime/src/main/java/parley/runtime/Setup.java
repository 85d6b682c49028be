package parley.runtime;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.bdi.Player;
import parley.commitments.Machine;
import parley.host.Inputs;
import parley.host.Languages;
import parley.kernel.BadInputException;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.LimitException;
import parley.kernel.Message;
import parley.kernel.Protocol;
import parley.kernel.Term;

/**
 * A protocol with its minds, inputs and budget, from which conversations start. Set it up on one
 * thread; then any thread may start conversations. A later change affects only later starts.
 *
 * <p>A mind is bound to a <i>who</i>. The most exact binding wins, in this order: {@code
 * Doc.findSlot}, {@code doctor.findSlot}, {@code findSlot}, {@code Doc}, {@code doctor}.
 */
public final class Setup {
  /**
   * A mind, a child scene or a player, and how many calls of {@link #overriding} came before it.
   */
  record Binding(@Nullable Mind mind, @Nullable Setup child, @Nullable Player player, int rank) {}

  final Engine engine;
  final Map<Who, Binding> bindings = new HashMap<>();
  final Map<String, Term> inputs = new HashMap<>();

  /** How many seeded conversations have started, so that each gets its own values. */
  final AtomicLong seeded = new AtomicLong();

  @Nullable Mind fallback;
  @Nullable Consumer<Message> watcher;
  @Nullable Consumer<Outcome> farewell;
  @Nullable Long seed;
  Budget budget = Budget.DEFAULT;

  /** How often it has been changed. */
  int version;

  private final Protocol protocol;
  private int rank;
  private volatile @Nullable Plan plan;

  Setup(Engine engine, Protocol protocol) {
    this.engine = engine;
    this.protocol = protocol;
  }

  /** The compiled protocol, with its warnings. */
  public Protocol protocol() {
    return protocol;
  }

  /** Whether a who names a role, agent or decision of this protocol. */
  public boolean knows(String who) {
    return Who.find(who, protocol) != null;
  }

  /**
   * Checks that a who names a role, agent or decision of this protocol.
   *
   * @throws BadInputException if it does not, with a suggestion
   */
  public Setup require(String who) {
    Who.of(who, protocol);
    return this;
  }

  /**
   * Lets Java code decide, on a virtual thread, so that it may block.
   *
   * @throws BadInputException if the protocol has no such role, agent or decision
   */
  public Setup mind(String who, Decider decider) {
    return mind(who, Mind.blocking(decider));
  }

  /**
   * Binds a mind.
   *
   * @throws BadInputException if the protocol has no such role, agent or decision
   */
  public Setup mind(String who, Mind mind) {
    bindings.put(Who.of(who, protocol), new Binding(mind, null, null, rank));
    return changed();
  }

  /**
   * Lets another scene decide. The parameters of the decision become its inputs of the same names,
   * and its result named after the decision is the answer; with no such result, the answer is
   * <i>fail</i>. It shares its parent's budget, seed and cancellation. It may be this scene itself.
   *
   * @throws BadInputException if the protocol has no such role, agent or decision
   */
  public Setup mind(String who, Setup child) {
    bindings.put(Who.of(who, protocol), new Binding(null, child, null, rank));
    return changed();
  }

  /**
   * Lets an AgentSpeak agent play a role of a machine. Each conversation has a new one.
   *
   * @throws BadInputException if this is no machine with such a role, or the file cannot be read or
   *     has errors
   */
  public Setup play(String who, Path file) {
    if (!(protocol instanceof Machine machine)) {
      throw new BadInputException(
          null,
          protocol.name() + " is no commitment machine",
          "let Parley.agentSpeak make a mind of " + file);
    }
    bindings.put(
        Who.of(who, protocol), new Binding(null, null, Languages.player(machine, file), rank));
    return changed();
  }

  /** The binding that wins for a decision of the agent in a seat, if there is one. */
  @Nullable Binding binding(Cast cast, int seat, Decision decision) {
    Binding best = null;
    for (Who who : Who.serving(cast.agent(seat), cast.role(seat), decision)) {
      if (bindings.get(who) instanceof Binding binding
          && (best == null || binding.rank() > best.rank())) {
        best = binding;
      }
    }
    return best;
  }

  /** Binds a mind that no other binding, however late, wins over. */
  public Setup reserve(String who, Mind mind) {
    bindings.put(Who.of(who, protocol), new Binding(mind, null, null, Integer.MAX_VALUE));
    return changed();
  }

  /** Lets the bindings that follow win over all those before, however exact those are. */
  public Setup overriding() {
    rank++;
    return this;
  }

  /** Binds a mind for every decision that has no other. */
  public Setup otherwise(Mind mind) {
    fallback = mind;
    return changed();
  }

  /**
   * Gives an input its value, as a term or as plain Java data, for every conversation.
   *
   * @throws BadInputException if there is no such input, or the value is not of its type
   */
  public Setup input(String name, @Nullable Object value) {
    Inputs.put(inputs, name, value, protocol);
    return changed();
  }

  /** Replaces the {@linkplain Budget#DEFAULT default budget} of each conversation. */
  public Setup budget(Budget limits) {
    budget = limits;
    return changed();
  }

  /**
   * Shows every delivered message to a watcher, in order within each conversation. It runs on the
   * conversation's thread, so a slow watcher slows the conversation down, and one that throws ends
   * it with {@code error}. Different conversations may call it at once.
   */
  public Setup watch(Consumer<Message> each) {
    watcher = watcher == null ? each : watcher.andThen(each);
    return changed();
  }

  /** Calls an action at the end of each conversation. It runs on a runtime thread: do not block. */
  public Setup onEnd(Consumer<Outcome> action) {
    farewell = farewell == null ? action : farewell.andThen(action);
    return changed();
  }

  /**
   * Gives random values to the inputs and decisions that nobody supplies, and simulates time. The
   * nth conversation under a seed always gets the same values.
   */
  public Setup random(long randomSeed) {
    seed = randomSeed;
    return changed();
  }

  private Setup changed() {
    version++;
    return this;
  }

  /**
   * Starts a conversation, and returns at once.
   *
   * @throws BadInputException if a decision has no mind, or an input no value
   * @throws LimitException if too many agents are alive in this runtime
   */
  public Conversation start() {
    return start(Map.of());
  }

  /**
   * Starts a conversation with inputs of its own, and returns at once.
   *
   * @throws BadInputException if a decision has no mind, or an input no value of its type
   * @throws LimitException if too many agents are alive in this runtime
   */
  public Conversation start(Map<String, ?> ownInputs) {
    return plan().start(ownInputs);
  }

  /**
   * Starts many conversations from a runtime thread, as fast as the runtime takes them. Each is
   * shown to {@code started} before it first moves. That must not block.
   *
   * @return a future that completes once all have started, or exceptionally if one was refused
   * @throws BadInputException if a decision has no mind, or an input no value
   */
  public CompletableFuture<Void> startMany(long count, Consumer<Conversation> started) {
    return Starter.start(plan(), count, started);
  }

  Plan plan() {
    Plan current = plan;
    if (current == null || current.isStale()) {
      current = Plan.of(this);
      plan = current;
    }
    return current;
  }
}

package parley.bdi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import parley.bdi.agent.Actions;
import parley.bdi.syntax.Parser;
import parley.bdi.syntax.Program;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Behaviour;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Protocol;
import parley.kernel.RoleName;
import parley.kernel.Saved;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.Vocabulary;

/** Some AgentSpeak agents that know each other by name. They need no mind and no input. */
public final class Society implements Protocol {
  /** Takes what the agents say to people. It must not block. */
  public interface Listener {
    /** An agent has printed some text. */
    void printed(String agent, String text);

    /** An agent has given an intention or a message up. */
    void warned(Diagnostic warning);
  }

  /**
   * A listener that also puts questions to the first agent. That agent then has one decision, which
   * is always open: a list of a question's number, who asks, and its goal. It answers {@code
   * quote(paint)} as the test goal {@code ?quote(paint, Answer)}.
   */
  public interface Client extends Listener {
    /** A question has a value; or has none, with a reason if that is the agent's fault. */
    void answered(long number, @Nullable Term value, String why);
  }

  private final List<Decision> decisions;
  private final SequencedMap<String, Program> programs = new LinkedHashMap<>();
  private final Vocabulary vocabulary;
  private final Listener listener;
  private final long seed;
  private final SequencedMap<String, Source> sources;
  private final Reading included;

  /**
   * Compiles each agent, by name.
   *
   * @param seed where the agents' random numbers start
   * @throws BadInputException if a file has an error, or something that is not supported
   */
  public Society(
      SequencedMap<String, Source> agents, Parser.Includes includes, Listener listener, long seed) {
    this.listener = listener;
    this.seed = seed;
    this.sources = Collections.unmodifiableSequencedMap(new LinkedHashMap<>(agents));
    this.included = new Reading(includes);
    Span place = agents.firstEntry().getValue().span(0, 0);
    this.decisions =
        listener instanceof Client
            ? List.of(
                new Decision(
                    0,
                    "next question",
                    List.of(),
                    Type.Basic.ANY,
                    false,
                    Decision.NO_DEADLINE,
                    false,
                    "",
                    place))
            : List.of();
    var role = new RoleName("agent");
    var parts = new LinkedHashMap<AgentName, RoleName>();
    agents.forEach((name, source) -> {
      programs.put(name, Parser.parse(source, Actions.LIBRARY, included));
      parts.put(new AgentName(name), role);
    });
    vocabulary = new Vocabulary(new Cast(List.of(role), parts), Map.of());
  }

  @Override
  public String name() {
    return "Agents";
  }

  @Override
  public Vocabulary vocabulary() {
    return vocabulary;
  }

  @Override
  public List<Decision> decisions() {
    return decisions;
  }

  @Override
  public List<Decision> decisionsOf(int seat) {
    return decisions;
  }

  @Override
  public List<Diagnostic> warnings() {
    return List.of();
  }

  @Override
  public Behaviour start(Map<String, Term> inputs) {
    return start(listener, null);
  }

  /**
   * A life of its agents in which they speak to another listener: a new one, or one that was saved.
   */
  public Behaviour start(Listener other, @Nullable Saved saved) {
    var life = new Life(programs, other, decisions, seed);
    return saved == null ? life : life.restore(saved);
  }

  /** The file of each agent. */
  public SequencedMap<String, Source> sources() {
    return sources;
  }

  /** The files that those include. */
  public Reading included() {
    return included;
  }

  /** Where the agents' random numbers start. */
  public long seed() {
    return seed;
  }

  /** Who hears what they say to people. */
  public Listener listener() {
    return listener;
  }
}

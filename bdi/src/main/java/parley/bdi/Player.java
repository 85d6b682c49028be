package parley.bdi;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.bdi.agent.Actions;
import parley.bdi.syntax.Parser;
import parley.bdi.syntax.Program;
import parley.commitments.Machine;
import parley.kernel.BadInputException;
import parley.kernel.Behaviour;
import parley.kernel.Saved;
import parley.kernel.Source;

/**
 * An AgentSpeak program for which a machine is the environment: its facts are percepts, and its
 * actions are steps.
 */
public final class Player {
  private final Program program;
  private final Source source;
  private final Reading included;

  /**
   * Compiles one.
   *
   * @throws BadInputException if it has an error, or an action that the machine has not
   */
  public Player(Machine machine, Source source, Parser.Includes includes) {
    this.source = source;
    this.included = new Reading(includes);
    program =
        Parser.parse(
            source,
            Actions.LIBRARY.with(
                machine.rules().actions().stream()
                    .collect(
                        Collectors.toMap(it -> it.name().asText(), it -> it.parameters().size()))),
            included);
  }

  /** Its file. */
  public Source source() {
    return source;
  }

  /** The files that it includes. */
  public Reading included() {
    return included;
  }

  /** Whether it is rather a mind, which answers {@code choose}. */
  public boolean chooses() {
    return program.mentioned().contains("choose/3");
  }

  /**
   * A conversation of a machine in which the roles in some seats are played: a new one, or one that
   * was saved.
   */
  public static Behaviour start(
      Machine machine,
      Map<Integer, Player> players,
      Society.Listener listener,
      long seed,
      @Nullable Saved saved) {
    var programs = new TreeMap<Integer, Program>();
    players.forEach((seat, player) -> programs.put(seat, player.program));
    var play = new Play(machine, programs, listener, seed);
    return saved == null ? play : play.restore(saved);
  }
}

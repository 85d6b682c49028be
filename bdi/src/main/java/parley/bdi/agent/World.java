package parley.bdi.agent;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.Term;

/** Everything beyond one agent. */
public interface World {
  /** The names of all the agents. */
  List<String> names();

  /** The agent of a name, if there is one. */
  @Nullable Agent find(String name);

  /** A message has been put in an agent's mailbox. */
  void sent(Agent receiver);

  /**
   * An agent acts on the environment.
   *
   * @throws KindException if that cannot be done
   */
  void perform(String agent, Term action);

  /** An agent prints. */
  void print(String agent, String text);

  /** An agent has given something up. */
  void warn(Diagnostic warning);

  /** The time in milliseconds. */
  long now();

  /** Runs an action after so many milliseconds. Returns what withdraws it. */
  Runnable after(long millis, Runnable action);

  /** A number from 0 up to, but short of, 1. */
  double chance();

  /** Ends every agent. */
  void stop(Ending ending);
}

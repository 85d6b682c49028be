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

  /** A timer that has been set. */
  interface Timer {
    /** What its driver knows it by. */
    int ticket();

    /** Withdraws it, unless it has rung. */
    void withdraw();
  }

  /** Runs an action after so many milliseconds. */
  Timer after(long millis, Runnable action);

  /** Takes over a timer that the driver has already, as after a restore. */
  Timer restore(int ticket, Runnable action);

  /** A number from 0 up to, but short of, 1. */
  double chance();

  /** Ends every agent. */
  void stop(Ending ending);
}

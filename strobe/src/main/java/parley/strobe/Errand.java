package parley.strobe;

import java.util.function.Consumer;
import java.util.function.Supplier;
import parley.scheme.library.Unhandled;
import parley.scheme.machine.Task;

/**
 * Some of the agent's own code, to be run in the global environment.
 *
 * @param sender whom it is on behalf of, or false
 * @param task makes its task, once its transaction is open
 * @param done takes its value, before it commits
 * @param failed takes its error, once it is undone
 */
record Errand(
    Object sender, Supplier<Task> task, Consumer<Object> done, Consumer<Unhandled> failed) {}

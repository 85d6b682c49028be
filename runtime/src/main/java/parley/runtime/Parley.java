package parley.runtime;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import parley.host.Languages;
import parley.host.Library;
import parley.kernel.BadInputException;
import parley.kernel.Protocol;
import parley.runtime.cell.Scheduler;

/**
 * A runtime: the threads on which conversations and resident agents run. An application needs one,
 * and any thread may use it.
 *
 * {@snippet :
 * try (var parley = new Parley()) {
 *   Outcome outcome = parley.load(Path.of("contract-net.map"))
 *       .mind("bidder", question -> 2)
 *       .watch(System.out::println)
 *       .start()
 *       .await();
 * }
 * }
 */
public final class Parley implements AutoCloseable {
  private final Engine engine;
  private final List<ProcessMind> processes = new ArrayList<>();

  /** Runs on every core, and logs to the {@link System.Logger} named {@code parley}. */
  public Parley() {
    this(
        Runtime.getRuntime().availableProcessors(),
        line -> System.getLogger("parley").log(System.Logger.Level.WARNING, line));
  }

  /**
   * Runs on so many threads.
   *
   * @param threads how many cells can run at once
   * @param log takes, from any thread, each line about a broken mind or a child's own output
   */
  public Parley(int threads, Consumer<String> log) {
    if (threads < 1) {
      throw new IllegalArgumentException("a runtime needs at least one thread");
    }
    engine = new Engine(threads, log);
  }

  /**
   * Reads and compiles a scene or, from a {@code .cm} file, a commitment machine.
   *
   * @throws BadInputException if the file cannot be read, or has errors
   */
  public Setup load(Path file) {
    return load(file, Map.of());
  }

  /**
   * Reads and compiles a scene, with so many agents in each of the given roles.
   *
   * @throws BadInputException if the file cannot be read, or has errors
   */
  public Setup load(Path file, Map<String, Integer> cast) {
    return setUp(Languages.compile(Library.read(file), cast));
  }

  /** Prepares to run a protocol that is already compiled. */
  public Setup setUp(Protocol protocol) {
    return new Setup(engine, protocol);
  }

  /** A mind that is a shell command, run in the present folder. */
  public Mind process(String command) {
    return process(command, Path.of(""));
  }

  /**
   * A mind that is a shell command, which reads a line of JSON for each question and writes one for
   * each answer. It starts at the first question, serves every conversation that it is bound to,
   * and ends with this runtime.
   */
  public synchronized Mind process(String command, Path folder) {
    engine.checkOpen();
    var mind = new ProcessMind(command, folder, engine.log);
    processes.add(mind);
    return mind;
  }

  /**
   * A mind that is an AgentSpeak agent, which starts now and ends with this runtime.
   *
   * @throws BadInputException if its file cannot be read, or has errors
   */
  public Mind agentSpeak(Path file) {
    return new AgentSpeakMind(this, file, engine.log);
  }

  /** Starts an agent that belongs to no conversation, and lives until it is stopped. */
  public Resident resident(String name, Resident.Handler handler) {
    return ResidentCell.start(engine, name, handler);
  }

  /**
   * Cancels every conversation, stops every resident and child process, and waits for that; but for
   * no more than ten seconds for a handler or watcher that is still at work.
   */
  @Override
  public synchronized void close() {
    Scheduler.checkMayBlock("close()");
    engine.close();
    processes.stream().map(ProcessMind::close).toList().forEach(Runnable::run);
    processes.clear();
  }
}

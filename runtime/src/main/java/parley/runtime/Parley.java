package parley.runtime;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import parley.dialogue.Live;
import parley.dialogue.Script;
import parley.host.Heap;
import parley.host.Languages;
import parley.host.Library;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.runtime.cell.RealClock;
import parley.runtime.cell.Scheduler;
import parley.strobe.Agent;
import parley.strobe.Rations;
import parley.strobe.TaughtSteps;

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
  final Engine engine;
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

  /**
   * Starts a STROBE agent, with a file loaded into its global environment.
   *
   * @throws BadInputException if the file cannot be read, or has an error
   */
  public Strobe strobe(String name, Path file) {
    return strobe(name, SourceFiles.read(file), Strobe.rations());
  }

  /** The same from a source, with other limits. */
  public Strobe strobe(String name, Source source, Rations rations) {
    return new Strobe(
        this,
        name,
        engine.log,
        outside -> {
          var agent = new Agent(rations, outside);
          agent.load(source);
          return agent;
        });
  }

  /**
   * Starts a STROBE agent from what {@link Strobe#store} has given.
   *
   * @throws KindException if that is damaged, or of another format
   */
  public Strobe strobe(String name, byte[] stored, Rations rations) {
    return new Strobe(this, name, engine.log, outside -> Agent.restore(stored, rations, outside));
  }

  /**
   * Makes a live i-dialogue. It takes messages at once, and turns once it is started.
   *
   * @param state its first state, as a term or plain Java data
   * @throws KindException if a partner's step is not in the script
   */
  public LiveDialogue dialogue(String name, Script<Term, Term, Term> script, Object state) {
    return new LiveDialogue(engine, name, new Live(script, Term.of(state)), new TaughtSteps());
  }

  /**
   * Makes a live i-dialogue of what {@link LiveDialogue#store} has given, and the steps of a
   * script.
   *
   * @throws KindException if that is damaged or of another format, or a step is missing
   */
  public LiveDialogue restoreDialogue(String name, Script<Term, Term, Term> script, byte[] stored) {
    var taught = new TaughtSteps();
    Live live =
        Live.restore(
            stored,
            script,
            lessons -> {
              lessons.forEach(taught::learn);
              return taught::find;
            });
    return new LiveDialogue(engine, name, live, taught);
  }

  /** What a driver of cells of its own needs, such as a journal. Applications need none of it. */
  public record Facilities(
      Scheduler scheduler,
      RealClock clock,
      Heap heap,
      Consumer<String> notices,
      String uniquePrefix) {}

  /** Those of this runtime. */
  public Facilities facilities() {
    return new Facilities(
        engine.scheduler, engine.clock, engine.heap, engine.notices, engine.idPrefix);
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

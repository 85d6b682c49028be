package parley.bdi.agent;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Bindings;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Exchange;
import parley.bdi.logic.Ref;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Program;
import parley.bdi.syntax.Trigger;
import parley.kernel.AgentName;
import parley.kernel.Compound;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Term;

/**
 * One BDI agent. Each cycle takes in a message, handles an event, and takes a step of an intention.
 */
public final class Agent {
  private static final List<String> INTROSPECTION =
      List.of(
          ".desire/1",
          ".intend/1",
          ".drop_desire/1",
          ".drop_intention/1",
          ".succeed_goal/1",
          ".fail_goal/1",
          ".suspend/1",
          "unachieve/0");

  private static final Value[] PERCEPT = {new Struct("source", Struct.atom("percept"))};

  final String name;
  final World world;
  final Bindings bindings = new Bindings();
  final Evaluator evaluator = new Evaluator(this);
  final Intentions intentions = new Intentions(this);
  final Waits waits = new Waits(this);
  final Beliefs beliefs;
  final PlanLibrary plans;
  final Runner runner;
  final Mail mail;

  /** The timers by which it will stop all the agents, each with its status. */
  final Map<World.Timer, String> stops = new LinkedHashMap<>(0);

  int queryDepth;
  long querySteps;
  final Program program;

  /** It has taken its program's beliefs and goals in. */
  boolean begun;

  /**
   * Takes what all the agents of its world mention, as any of them may send it a commitment or drop
   * its goals.
   */
  public Agent(String name, Program program, Set<String> mentioned, World world) {
    this.name = name;
    this.world = world;
    this.beliefs = new Beliefs(this, mentioned.contains("c/3") || mentioned.contains("cc/4"));
    this.plans = new PlanLibrary(program);
    this.runner = new Runner(this, INTROSPECTION.stream().anyMatch(mentioned::contains));
    this.mail = new Mail(this);
    this.program = program;
  }

  private void begin() {
    begun = true;
    for (Program.Clause clause : program.beliefs()) {
      if (clause.body() != null) {
        beliefs.base.add(new BeliefBase.Entry(clause.head(), clause), false);
      } else {
        first(
            clause,
            belief -> {
              if (beliefs.add(belief, false) instanceof Struct news) {
                raise(Trigger.ADD, news, null);
              }
            });
      }
    }
    program.goals().forEach(goal -> first(goal, literal -> raise(Trigger.ACHIEVE, literal, null)));
  }

  private void first(Program.Clause clause, Consumer<Struct> action) {
    try {
      action.accept(
          Beliefs.sourced(
              (Struct) evaluator.copy(Copier.instance(clause.head(), new Value[clause.slots()]))));
    } catch (KindException e) {
      world.warn(
          new Diagnostic(Diagnostic.WARNING, clause.place(), "leaves this out: " + e.getMessage())
              .about(new AgentName(name)));
    }
  }

  /** Whether a cycle would do anything. */
  public boolean canMove() {
    return !begun || !mail.isEmpty() || intentions.canMove();
  }

  /**
   * Makes one cycle, and gives the work that it took.
   *
   * @throws LimitException if the agent goes past a limit
   */
  public int cycle() {
    querySteps = 0;
    if (!begun) {
      begin();
    }
    mail.receive();
    bindings.commit();
    if (intentions.nextEvent() instanceof Event event) {
      Intention it = event.intention() != null ? event.intention() : new Intention();
      runner.handle(event, it);
      bindings.commit();
      intentions.place(it);
    }
    if (intentions.nextIntention() instanceof Intention it) {
      runner.step(it);
      bindings.commit();
      intentions.current = null;
      intentions.place(it);
    }
    return 1 + (int) (querySteps / 4);
  }

  /** Posts an event. A change of belief that no plan is for leaves its intention to go on. */
  void raise(Trigger trigger, Struct literal, @Nullable Intention it) {
    var event = new Event(trigger, literal, it);
    waits.hear(event);
    if (trigger == Trigger.ACHIEVE || !plans.candidates(trigger, literal).isEmpty()) {
      intentions.post(event);
    }
  }

  /**
   * Answers a test goal from the beliefs, or else by a plan for it. The answer is null if there is
   * none.
   */
  void solve(Value goal, Value[] source, Consumer<@Nullable Value> answer) {
    if (!begun) {
      begin();
    }
    if (Query.holds(this, goal)) {
      answer.accept(evaluator.copy(goal));
    } else if (goal instanceof Struct literal
        && !plans.candidates(Trigger.TEST, literal).isEmpty()) {
      var it = new Intention();
      it.asker = answer;
      intentions.post(new Event(Trigger.TEST, literal.alsoAnnotated(source), it));
    } else {
      answer.accept(null);
    }
  }

  /**
   * Answers a decision with the last argument of a test goal. With no value goes the reason, if one
   * was at fault.
   */
  public void consult(String asker, Compound question, BiConsumer<@Nullable Term, String> answer) {
    Value[] args =
        Stream.concat(
                question.args().asList().stream().map(Exchange::value),
                Stream.of(new Ref("Answer")))
            .toArray(Value[]::new);
    Consumer<@Nullable Value> solved =
        solution -> {
          try {
            answer.accept(
                solution instanceof Struct it ? Exchange.term(it.args[args.length - 1]) : null, "");
          } catch (KindException e) {
            answer.accept(null, String.valueOf(e.getMessage()));
          }
        };
    querySteps = 0;
    try {

      solve(
          new Struct(question.name().asText(), args),
          new Value[] {new Struct("source", Struct.atom(asker))},
          solved);
    } catch (KindException e) {
      queryDepth = 0;
      answer.accept(null, String.valueOf(e.getMessage()));
    }
    bindings.commit();
  }

  /** A fact of the environment has come, or gone. */
  public void perceive(Term fact, boolean there) {
    Struct percept = ((Struct) Exchange.value(fact)).annotated(PERCEPT);
    if ((there ? beliefs.add(percept, true) : beliefs.delete(percept)) instanceof Struct event) {
      raise(there ? Trigger.ADD : Trigger.DELETE, event, null);
    }
  }

  /** Whether it is in an atomic plan, which nothing may come into. */
  public boolean isAtomic() {
    return intentions.hasAtomic();
  }

  /** Gives it a goal, if a plan for that applies. */
  public void suggest(String goal) {
    var it = new Intention();
    querySteps = 0;
    String trouble =
        runner.choose(new Event(Trigger.ACHIEVE, Beliefs.sourced(Struct.atom(goal)), it), it);
    if (trouble != null && !trouble.isEmpty()) {
      world.warn(
          new Diagnostic(Diagnostic.WARNING, null, "no plan applies to +!" + goal + trouble)
              .about(new AgentName(name)));
    }
    bindings.commit();
    intentions.place(it);
  }

  /** Whether two values would unify. Nothing is bound. */
  boolean fits(Value pattern, Value value) {
    int mark = bindings.mark();
    boolean fits = bindings.unify(pattern, value);
    bindings.undo(mark);
    return fits;
  }

  /** This agent, for an action that changes it, and so cannot stand in a formula. */
  Agent alone(Call call) {
    if (queryDepth > 0) {
      throw new KindException(call.action.name + " must be a step of its own");
    }
    return this;
  }

  /** Ends every agent: with a status, or with the empty string if all is well. */
  void stopAll(String status) {
    world.stop(
        status.isEmpty()
            ? Ending.DONE
            : Ending.of(
                Status.FAILED,
                new Diagnostic("failed", null, "has stopped the agents with the status " + status)
                    .about(new AgentName(name))));
  }

  Intention present() {
    return Objects.requireNonNull(intentions.current);
  }

  /** What each of its intentions that cannot run waits for. */
  public List<Diagnostic> waiting(String kind) {
    return intentions.resting.stream()
        .limit(Limits.REPORTED)
        .map(it ->
            new Diagnostic(
                    kind,
                    it.top == null ? null : it.top.place(),
                    it.waiting == null
                        ? "has suspended an intention"
                        : "waits for " + Notation.printable(it.waiting))
                .about(new AgentName(name)))
        .toList();
  }

  /** Where it is at work, if that can be told. */
  public @Nullable Span place() {
    return intentions.current instanceof Intention it && it.top != null ? it.top.place() : null;
  }

  /** About how many bytes it holds. */
  public long weight() {
    return 300L * beliefs.base.size();
  }
}

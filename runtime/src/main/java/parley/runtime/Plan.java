package parley.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.bdi.Player;
import parley.bdi.Society;
import parley.commitments.Machine;
import parley.host.Inputs;
import parley.kernel.BadInputException;
import parley.kernel.Behaviour;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Input;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Name;
import parley.kernel.Protocol;
import parley.kernel.Saved;
import parley.kernel.Term;

/** A {@link Setup}, checked and frozen, with the answerer of each decision found in advance. */
final class Plan {
  /** What answers one decision of one agent. */
  sealed interface Answerer {}

  record ByMind(Mind mind) implements Answerer {}

  record ByScene(Plan plan) implements Answerer {}

  record ByChance() implements Answerer {}

  final Engine engine;
  final Protocol protocol;
  final Cast cast;
  final Budget budget;
  final Map<String, Term> inputs;
  final @Nullable Consumer<Message> watcher;

  /** By seat, then by decision. Agents that are bound alike share a row. */
  final Answerer[][] answerers;

  private final @Nullable Consumer<Outcome> farewell;
  private final @Nullable Long seed;
  private final AtomicLong seeded;

  /** The roles of a machine that agents play, by seat. */
  final Map<Integer, Player> players = new HashMap<>();

  /** Whether each message is shown to someone. */
  final boolean watched;

  private record Basis(Setup setup, int version) {}

  /** In a first scene's plan, every setup that went into it. */
  private final List<Basis> bases = new ArrayList<>();

  private Plan(Setup setup) {
    engine = setup.engine;
    protocol = setup.protocol();
    cast = protocol.cast();
    budget = setup.budget;
    inputs = Map.copyOf(setup.inputs);
    watcher = setup.watcher;
    farewell = setup.farewell;
    seed = setup.seed;
    seeded = setup.seeded;
    answerers = new Answerer[cast.size()][];
    for (int seat = 0; protocol instanceof Machine && seat < cast.size(); seat++) {
      if (setup.binding(cast, seat, protocol.decisions().getFirst()) instanceof Setup.Binding it
          && it.player() != null) {
        players.put(seat, it.player());
      }
    }
    watched = watcher != null;
  }

  /** A plan of an {@link Edition}, which fills in its answerers. */
  Plan(Engine engine, Protocol protocol, Map<String, Term> inputs, Map<Integer, Player> players) {
    this.engine = engine;
    this.protocol = protocol;
    this.cast = protocol.cast();
    this.budget = Budget.DEFAULT;
    this.inputs = inputs;
    this.watcher = null;
    this.farewell = null;
    this.seed = null;
    this.seeded = new AtomicLong();
    this.answerers = new Answerer[cast.size()][];
    this.players.putAll(players);
    this.watched = true;
  }

  Behaviour behaviour(Map<String, Term> given, ConversationCell cell) {
    return behaviour(given, cell, null);
  }

  Behaviour behaviour(Map<String, Term> given, ConversationCell cell, @Nullable Saved saved) {
    if (!players.isEmpty()) {
      return Player.start(
          (Machine) protocol, players, cell.listener(this), cell.seedForPlayers(), saved);
    }
    return cell instanceof CourseCell && protocol instanceof Society society
        ? society.start(cell.listener(this), saved)
        : saved == null ? protocol.start(given) : protocol.restore(saved);
  }

  /** The seed of the next conversation, if they have any. */
  @Nullable Long nextSeed() {
    return seed == null ? null : new SplittableRandom(seed).nextLong() + seeded.getAndIncrement();
  }

  /** Splitting mixes the bits, so that neighbouring seeds and numbers share no stream. */
  static @Nullable SplittableRandom random(@Nullable Long seed) {
    return seed == null ? null : new SplittableRandom(seed).split();
  }

  static Plan of(Setup root) {
    var planner = new Planner(root.seed != null);
    Plan plan = planner.plan(root);
    if (!planner.problems.isEmpty()) {
      throw new BadInputException(planner.problems.stream().limit(Limits.REPORTED).toList());
    }
    planner.plans.keySet().forEach(setup -> plan.bases.add(new Basis(setup, setup.version)));
    return plan;
  }

  boolean isStale() {
    for (Basis basis : bases) {
      if (basis.setup.version != basis.version) {
        return true;
      }
    }
    return false;
  }

  ConversationCell start(Map<String, ?> ownInputs) {
    ConversationCell cell = create(ownInputs);
    engine.scheduler.submit(cell);
    return cell;
  }

  /** A conversation that has yet to be submitted. */
  ConversationCell create(Map<String, ?> ownInputs) {
    SplittableRandom random = random(nextSeed());
    var cell =
        new ConversationCell(this, Inputs.complete(inputs, ownInputs, random, protocol), random);
    if (farewell != null) {
      cell.onEnd(farewell);
    }
    return cell;
  }

  /** Refuses now what {@link #create} would refuse of every conversation. */
  void checkInputs() {
    Inputs.complete(inputs, Map.of(), seed == null ? null : new SplittableRandom(seed), protocol);
  }

  /** Plans a scene and the scenes below it, each once, and gathers what is missing. */
  private static final class Planner {
    private record Alike(Name party, List<Decision> decisions) {}

    final Set<Diagnostic> problems = new LinkedHashSet<>();
    private final Map<Setup, Plan> plans = new HashMap<>();
    private final boolean seeded;

    Planner(boolean seeded) {
      this.seeded = seeded;
    }

    Plan plan(Setup setup) {
      Plan plan = plans.get(setup);
      if (plan != null) {
        return plan;
      }
      plan = new Plan(setup);
      plans.put(setup, plan);
      var singled = new HashSet<@Nullable Name>();
      setup.bindings.keySet().forEach(who -> singled.add(who.party()));
      var rows = new HashMap<Alike, Answerer[]>();
      Cast cast = plan.cast;
      for (int seat = 0; seat < cast.size(); seat++) {
        int first = seat;
        Name party = singled.contains(cast.agent(seat)) ? cast.agent(seat) : cast.role(seat);
        plan.answerers[seat] =
            rows.computeIfAbsent(
                new Alike(party, plan.protocol.decisionsOf(seat)), _ -> row(setup, first));
      }
      return plan;
    }

    private Answerer[] row(Setup setup, int seat) {
      var row = new Answerer[setup.protocol().decisions().size()];
      for (Decision decision : setup.protocol().decisionsOf(seat)) {
        row[decision.index()] = answerer(setup, seat, decision);
      }
      return row;
    }

    private Answerer answerer(Setup setup, int seat, Decision decision) {
      Cast cast = setup.protocol().cast();
      Setup.Binding best = setup.binding(cast, seat, decision);
      if (best != null && best.mind() != null) {
        return new ByMind(best.mind());
      } else if (best != null && best.child() != null) {
        checkInputs(decision, best.child());
        return new ByScene(plan(best.child()));
      } else if (setup.fallback != null) {
        return new ByMind(setup.fallback);
      } else if (!seeded && best == null) {
        String role = cast.role(seat).asText();
        problems.add(
            new Diagnostic(
                    Diagnostic.ERROR,
                    decision.place(),
                    "no mind answers " + decision.name() + " for %" + role)
                .hint(
                    "bind one with --mind " + role + "=SPEC or in parley.toml, or try --random 1"));
      }
      return new ByChance();
    }

    private void checkInputs(Decision decision, Setup child) {
      var missing = new ArrayList<String>();
      for (Input input : child.protocol().inputs()) {
        if (!decision.parameters().contains(input.name())
            && !child.inputs.containsKey(input.name())) {
          missing.add("$" + input.name());
        }
      }
      if (!missing.isEmpty() && !seeded) {
        problems.add(
            new Diagnostic(
                    Diagnostic.ERROR,
                    decision.place(),
                    child.protocol().name()
                        + " needs the input "
                        + String.join(" and ", missing)
                        + ", and "
                        + decision.name()
                        + " declares no such parameter")
                .hint("a parameter becomes the child scene's input of the same name"));
      }
    }
  }
}

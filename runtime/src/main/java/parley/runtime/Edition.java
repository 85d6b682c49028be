package parley.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.bdi.Player;
import parley.commitments.Machine;
import parley.host.Recipes;
import parley.kernel.BadInputException;
import parley.kernel.Protocol;
import parley.kernel.Term;

/**
 * Everything that decides how a conversation goes, apart from its events: the text of its protocol,
 * of the scenes below it and of its players, and which decisions those answer. Its minds and its
 * budget are no part of it. It is immutable, and any number of conversations share it.
 */
public final class Edition {
  private static final int MIND = -1;
  private static final int CHANCE = -2;

  /** What stands for every mind. A {@link Course} finds the real one for each question. */
  private static final Plan.Answerer ELSEWHERE = new Plan.ByMind((_, _) -> {});

  final List<Plan> plans = new ArrayList<>();

  /**
   * Compiles what {@link #describe} has given.
   *
   * @throws BadInputException if this release does not take that text
   */
  public Edition(Parley parley, Term description) {
    List<Term> scenes = description.asList();
    for (Term scene : scenes) {
      Protocol protocol = Recipes.protocol(scene.field("protocol"), new AgentLog(_ -> {}));
      var players = new HashMap<Integer, Player>();
      scene
          .field("players")
          .asMap()
          .forEach((seat, recipe) ->
              players.put(Integer.valueOf(seat), Recipes.player(recipe, (Machine) protocol)));
      plans.add(new Plan(parley.engine, protocol, scene.field("inputs").asMap(), players));
    }
    for (int i = 0; i < scenes.size(); i++) {
      int seat = 0;
      for (Term run : scenes.get(i).field("answerers").asList()) {
        Plan.Answerer[] row =
            run.field("by").asList().stream().map(this::answerer).toArray(Plan.Answerer[]::new);
        Arrays.fill(plans.get(i).answerers, seat, seat += (int) run.field("seats").asLong(), row);
      }
    }
  }

  private Plan.Answerer answerer(Term code) {
    return code.asLong() == MIND
        ? ELSEWHERE
        : code.asLong() == CHANCE
            ? new Plan.ByChance()
            : new Plan.ByScene(plans.get((int) code.asLong()));
  }

  /**
   * The edition of a setup as it now is, in the form in which it is stored.
   *
   * @throws BadInputException if a decision has no mind, or the protocol cannot be journalled
   */
  public static Term describe(Setup setup) {
    var all = new ArrayList<>(List.of(setup.plan()));
    var scenes = new ArrayList<Map<String, Object>>();
    while (scenes.size() < all.size()) {
      Plan plan = all.get(scenes.size());
      var players = new HashMap<String, Term>();
      plan.players.forEach((seat, player) -> players.put(seat.toString(), Recipes.of(player)));
      scenes.add(
          Map.of(
              "protocol",
              Recipes.of(plan.protocol),
              "inputs",
              scenes.isEmpty() ? Map.of() : plan.inputs,
              "players",
              players,
              "answerers",
              runs(plan, all)));
    }
    return Term.of(scenes);
  }

  /** Agents that are bound alike share a row, so a large cast takes little room. */
  @SuppressWarnings("ReferenceEquality")
  private static List<Map<String, Object>> runs(Plan plan, List<Plan> all) {
    var runs = new ArrayList<Map<String, Object>>();
    Plan.Answerer[][] rows = plan.answerers;
    for (int first = 0, seat = 1; seat <= rows.length; seat++) {
      if (seat == rows.length || rows[seat] != rows[first]) {
        runs.add(
            Map.of(
                "seats",
                seat - first,
                "by",
                Arrays.stream(rows[first]).map(it -> code(it, all)).toList()));
        first = seat;
      }
    }
    return runs;
  }

  private static int code(Plan.@Nullable Answerer answerer, List<Plan> all) {
    if (answerer instanceof Plan.ByScene(Plan child)) {
      if (!all.contains(child)) {
        all.add(child);
      }
      return all.indexOf(child);
    }
    return answerer instanceof Plan.ByChance ? CHANCE : MIND;
  }

  /** The protocol of its first scene. */
  public Protocol protocol() {
    return plans.getFirst().protocol;
  }

  /** The protocols of all its scenes. */
  public List<Protocol> protocols() {
    return plans.stream().map(plan -> plan.protocol).toList();
  }
}

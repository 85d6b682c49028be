package parley.bdi.plans;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parley.commitments.rules.Action;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Rules;
import parley.kernel.BadInputException;
import parley.kernel.Symbol;

/**
 * The AgentSpeak of each role of a machine. A role's file includes the user's own first, so that
 * its plans win, and then some {@linkplain #library files} that are the same for every machine.
 */
public final class Plans {
  /** The folder of the users' own files. */
  public static final String OWN = "own/";

  /** The folder of the files that are the same for every machine. */
  public static final String LIBRARY = "lib/";

  /**
   * The words that Jason's project file keeps for itself, and the names that stand for a source.
   */
  private static final Pattern KEPT =
      Pattern.compile(
          "self|percept|agents|environment|executionControl|at|infrastructure|classpath|aslSourcePath|events|discard|requeue|retrieve|intBels|sameFocus|newFocus|nrcbp|verbose|directives|synchronised|true|false|agentClass|agentArchClass|beliefBaseClass|role\\d+");

  private static final String LONG_RUN =
      """

      // A long run may be going round. It then rests, by chance, where nothing is owed or a deadline runs.
      +!act(_) : cm_clock(Clock) & math.sum(Clock) > %d & (not c(_, _, _) | cm_timer(_, _)) & math.random(1) < 0.01 <- !cm_rest.
      """
          .formatted(Rules.LONG_RUN);

  private final Rules rules;
  private final Platform platform;
  private final boolean timed;

  /** Maps a machine. */
  public Plans(Rules rules, Platform platform) {
    this.rules = rules;
    this.platform = platform;
    this.timed =
        Stream.concat(
                rules.initially().stream(),
                rules.actions().stream().flatMap(it -> it.effects().stream()))
            .anyMatch(it -> it instanceof Effect.Add add && add.within() != Effect.NO_DEADLINE);
  }

  /**
   * The agent of each role. It has its role's name, unless the platform or a file system would not
   * take that.
   */
  public List<String> agents() {
    var taken = new HashSet<String>();
    var agents = new ArrayList<String>();
    for (Symbol role : rules.roles()) {
      String name = role.asText();
      boolean fits =
          platform == Platform.JASON
              ? Wording.isPlain(name) && !KEPT.matcher(name).matches()
              : !name.matches("self|percept|role\\d+");
      agents.add(
          fits && taken.add(name.toLowerCase(Locale.ROOT)) ? name : "role" + (agents.size() + 1));
    }
    return agents;
  }

  /** The names of the shared files that it needs, in the order of their plans. */
  public List<String> library() {
    return Stream.of(
            "holds",
            platform == Platform.JASON ? "normalise" : "",
            "messages",
            hasArbiter() ? "arbiter" : "",
            timed ? "deadlines" : "",
            "ending")
        .filter(it -> !it.isEmpty())
        .map(it -> it + ".asl")
        .toList();
  }

  private boolean hasArbiter() {
    return rules.turns() != Rules.Turns.FREE;
  }

  private Stream<Action> actionsOf(int seat) {
    return rules.actions().stream().filter(it -> it.role() == seat);
  }

  private ActionPlans plans(Action action) {
    return new ActionPlans(action, rules.roles().get(action.role()), platform, timed);
  }

  private String names(int seat) {
    return Wording.list(actionsOf(seat).map(it -> Wording.atom(it.name())));
  }

  /**
   * The file of a role.
   *
   * @throws BadInputException if the machine has a name or a number that AgentSpeak cannot keep
   */
  public String role(int seat) {
    List<String> agents = agents();
    List<String> roles = rules.roles().stream().map(Wording::atom).toList();
    var out = new StringBuilder(include(OWN + agents.get(seat) + ".asl"));
    out.append(
        "\ncm_me(%s).\ncm_roles(%s).\n".formatted(roles.get(seat), Wording.list(roles.stream())));
    for (int i = 0; i < roles.size(); i++) {
      out.append(
          "cm_agent(%s, %s).\n".formatted(roles.get(i), Wording.atom(new Symbol(agents.get(i)))));
    }
    out.append("cm_actions(" + names(seat) + ").\n")
        .append(hasArbiter() ? "cm_arbiter(" + roles.getFirst() + ").\n" : "")
        .append(rules.turns() == Rules.Turns.ALTERNATING ? "cm_alternating.\n" : "")
        .append(
            "\n+!cm_initially <- "
                + ActionPlans.effects(
                    rules.initially(), new Wording(Stream.empty(), 0, rules.place()), timed)
                + ".\n")
        .append(termination())
        .append(rules.deletes() ? LONG_RUN : "");
    section(
        out,
        "What it can do: the action is allowed, would change something, and is not declined.",
        actionsOf(seat).map(it -> plans(it).perform()));
    section(
        out,
        "What each action does to its beliefs. One that is not allowed is an error.",
        rules.actions().stream().map(it -> plans(it).receive()));
    section(
        out,
        "What it lets the others do, as their arbiter.",
        rules.actions().stream()
            .filter(it -> hasArbiter() && seat == 0 && it.role() != 0)
            .map(it -> plans(it).enabled()));
    out.append('\n');
    library().forEach(file -> out.append(include(LIBRARY + file)));
    return out.toString();
  }

  private static String include(String file) {
    return "{ include(\"" + file + "\") }\n";
  }

  private static void section(StringBuilder out, String title, Stream<String> parts) {
    String text = parts.collect(Collectors.joining());
    out.append(text.isEmpty() ? "" : "\n// " + title + "\n" + text);
  }

  private String termination() {
    if (rules.goal() instanceof Rules.Goal goal) {
      return "\n// It is done once the goal holds and nothing is owed.\ncm_goal :- %s.\n+!act(_) : cm_goal & not c(_, _, _) <- !cm_rest.\n"
          .formatted(
              new Conditions(new Wording(goal.formula().facts(), 0, goal.place()), platform)
                  .of(goal.formula()));
    }
    return !rules.deletes()
        ? "\n// With no goal, it goes on while it can.\ncm_goal.\n"
        : "\n// With no goal, and actions that can be undone, it may stop wherever nothing is owed.\ncm_goal.\n+!act(_) : not c(_, _, _) & math.random(1) < 0.02 <- !cm_rest.\n";
  }

  /** What the user's own file for a role has at first. */
  public String own(int seat) {
    String proposals =
        actionsOf(seat)
            .map(it -> plans(it).proposal())
            .filter(Objects::nonNull)
            .collect(Collectors.joining("\n"));
    return """
    // Your own part of the role %s. `parley plans` never changes this file.

    !start.

    // The order in which to try its actions. Those that you leave out follow in a random order.
    // i_prefer(%s).

    // Extra conditions. An action is left undone while this holds of it.
    // i_decline(Action) :- ...

    // The run does not end while this holds. Post !interact when your conditions have changed.
    // i_wait :- ...

    // Values for the parameters that neither a precondition nor a list of values gives.
    %s
    """
        .formatted(
            rules.roles().get(seat).asText(),
            names(seat),
            proposals.isEmpty() ? "// i_propose(Action) :- ..." : proposals);
  }
}

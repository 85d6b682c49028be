package parley.scenes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Cast;
import parley.kernel.Limits;
import parley.kernel.Name;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.kernel.Term;
import parley.scenes.syntax.Findings;
import parley.scenes.syntax.Problem;
import parley.scenes.syntax.SceneTree;
import parley.scenes.syntax.SceneTree.Clause;
import parley.scenes.syntax.SceneTree.Listed;

/** Works out who takes part, in which role, and in which clause each starts. */
final class Casting {
  private final SceneTree tree;
  private final Findings findings;
  private final Set<RoleName> roles = new LinkedHashSet<>();
  private final Map<AgentName, Span> listed = new LinkedHashMap<>();
  private final Map<AgentName, RoleName> replaced = new HashMap<>();

  final Cast cast;

  /** The constants that the file writes anywhere but in its list of agents. */
  final SequencedSet<Term> constants = new LinkedHashSet<>();

  /** By seat, the number of the clause in which the agent starts. */
  final List<Integer> starts = new ArrayList<>();

  Casting(SceneTree tree, Map<String, Integer> recast, Findings findings) {
    this.tree = tree;
    this.findings = findings;
    for (var role : tree.roles()) {
      if (!roles.add(role.value())) {
        findings.add(Problem.DUPLICATE, role.span(), role.value() + " is listed twice");
      }
    }
    SequencedMap<AgentName, RoleName> parts = recast(written(), recast);
    cast = new Cast(roles, parts);
    checkNames(parts);
    findStarts();
  }

  private SequencedMap<AgentName, RoleName> written() {
    var ofFirstClause = new HashMap<AgentName, RoleName>();
    for (Clause clause : tree.clauses()) {
      if (clause.agent() != null) {
        ofFirstClause.putIfAbsent(clause.agent(), clause.role());
      }
    }
    var parts = new LinkedHashMap<AgentName, RoleName>();
    for (Listed agent : tree.agents()) {
      RoleName role = agent.role() != null ? agent.role() : ofFirstClause.get(agent.name());
      if (listed.putIfAbsent(agent.name(), agent.span()) != null) {
        findings.add(Problem.DUPLICATE, agent.span(), agent.name() + " is listed twice");
      } else if (role == null && tree.whole()) {
        findings.add(
            Problem.UNKNOWN_ROLE,
            agent.span(),
            agent.name() + " has no role, and no clause of its own to take one from",
            () -> "list it as " + agent.name() + ": %role");
      } else if (role != null && roles.contains(role)) {
        parts.put(agent.name(), role);
      }
    }
    if (tree.agents().isEmpty()) {
      findings.add(Problem.UNKNOWN_AGENT, tree.name().span(), "a scene needs at least one agent");
    }
    return parts;
  }

  private SequencedMap<AgentName, RoleName> recast(
      SequencedMap<AgentName, RoleName> written, Map<String, Integer> recast) {
    Map<RoleName, Integer> counts = counts(recast);
    long size = counts.values().stream().mapToLong(count -> count).sum();
    if (size + written.values().stream().filter(r -> !counts.containsKey(r)).count()
        > Limits.CAST) {
      throw new BadInputException(
          null,
          "the cast is larger than the limit of " + Limits.show(Limits.CAST) + " agents",
          null);
    }
    var parts = new LinkedHashMap<AgentName, RoleName>();
    var done = new HashSet<RoleName>();
    written.forEach((agent, role) -> {
      if (!counts.containsKey(role)) {
        seat(parts, agent, role);
        return;
      }
      replaced.put(agent, role);
      if (done.add(role)) {
        seatAll(parts, role, counts.getOrDefault(role, 0));
      }
    });
    roles.stream().filter(done::add).forEach(r -> seatAll(parts, r, counts.getOrDefault(r, 0)));
    return parts;
  }

  private Map<RoleName, Integer> counts(Map<String, Integer> recast) {
    var counts = new HashMap<RoleName, Integer>();
    recast.forEach((name, count) -> {
      var role = new RoleName(name.startsWith("%") ? name.substring(1) : name);
      if (!roles.contains(role)) {
        throw new BadInputException(
            null,
            "cannot cast " + role + ": " + tree.name().value() + " has no such role",
            Spelling.suggestOrList(role, roles));
      } else if (count < 1) {
        throw new BadInputException(null, "cannot cast " + role + " with no agent", null);
      }
      counts.put(role, count);
    });
    return counts;
  }

  private static void seatAll(Map<AgentName, RoleName> parts, RoleName role, int count) {
    for (int number = 1; number <= count; number++) {
      seat(parts, new AgentName(role.asText() + number), role);
    }
  }

  private static void seat(Map<AgentName, RoleName> parts, AgentName agent, RoleName role) {
    if (parts.put(agent, role) != null) {
      throw new BadInputException(null, "this cast has two agents named " + agent, null);
    }
  }

  private void checkNames(Map<AgentName, RoleName> parts) {
    var listing = new HashSet<>(listed.values());
    for (var atom : tree.atoms()) {
      if (atom.value() instanceof RoleName role && !roles.contains(role)) {
        findings.add(
            Problem.UNKNOWN_ROLE,
            atom.span(),
            "the scene has no role " + role,
            () -> Spelling.suggestOrList(role, roles));
      } else if (atom.value() instanceof AgentName agent
          && !parts.containsKey(agent)
          && !listing.contains(atom.span())) {
        unknown(agent, atom.span());
      }
      if (!listing.contains(atom.span())) {
        constants.add(atom.value());
      }
    }
    for (Clause clause : tree.clauses()) {
      RoleName role = clause.agent() == null ? null : parts.get(clause.agent());
      if (role != null && !role.equals(clause.role()) && roles.contains(clause.role())) {
        findings.add(
            Problem.WRONG_ROLE,
            clause.head(),
            clause.agent() + " is a " + role + ", and an agent has only one role");
      }
    }
  }

  private void unknown(AgentName agent, Span place) {
    RoleName role = replaced.get(agent);
    if (role != null) {
      findings.add(
          Problem.UNKNOWN_AGENT,
          place,
          agent + " is not in this cast, which replaces the agents of " + role,
          () ->
              "a role can be recast only if the scene says agent(_, " + role + ") for its agents");
    } else if (!listed.containsKey(agent)) {
      findings.add(
          Problem.UNKNOWN_AGENT,
          place,
          "the scene has no agent " + agent,
          () -> Spelling.suggestOrList(agent, listed.keySet()));
    }
  }

  private void findStarts() {
    var firstFor = new HashMap<Name, Integer>();
    for (int i = 0; i < tree.clauses().size(); i++) {
      Clause clause = tree.clauses().get(i);
      if (clause.parameters().isEmpty()) {
        firstFor.putIfAbsent(clause.agent() == null ? clause.role() : clause.agent(), i);
      }
    }
    // A clause with a misspelt name may be the missing one, and that is reported already.
    boolean report = !findings.hasErrors();
    var reported = new HashSet<RoleName>();
    for (int seat = 0; seat < cast.size(); seat++) {
      AgentName agent = cast.agent(seat);
      RoleName role = cast.role(seat);
      int start =
          Stream.of(firstFor.get(agent), firstFor.get(role))
              .filter(Objects::nonNull)
              .min(Integer::compare)
              .orElse(-1);
      starts.add(start);
      if (start < 0 && report && reported.add(role)) {
        findings.add(
            Problem.NO_CLAUSE,
            listed.getOrDefault(agent, tree.name().span()),
            agent + " has no clause to start in",
            () -> "add agent(" + agent + ", " + role + ") = …, or agent(_, " + role + ") = …");
      }
    }
  }
}

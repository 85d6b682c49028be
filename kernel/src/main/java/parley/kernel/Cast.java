package parley.kernel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Who takes part in a protocol. Each agent has one role, and a seat: its number in the cast. */
public final class Cast {
  private final AgentName[] agents;
  private final RoleName[] roles;
  private final Map<String, AgentName> bySpelling = new HashMap<>();
  private final Map<RoleName, ListTerm> members = new LinkedHashMap<>();

  /** Seats the agents in the order of the map. A role may have no agent. */
  public Cast(Collection<RoleName> allRoles, SequencedMap<AgentName, RoleName> parts) {
    agents = new AgentName[parts.size()];
    roles = new RoleName[parts.size()];
    var byRole = new LinkedHashMap<RoleName, List<AgentName>>();
    var oneEach = new HashMap<RoleName, RoleName>();
    for (RoleName role : allRoles) {
      byRole.put(role, new ArrayList<>());
      oneEach.put(role, role);
    }
    int seat = 0;
    for (var part : parts.entrySet()) {
      var agent = new AgentName(part.getKey().asText(), seat);
      agents[seat] = agent;
      roles[seat++] = Objects.requireNonNull(oneEach.get(part.getValue()));
      bySpelling.put(agent.asText(), agent);
      Objects.requireNonNull(byRole.get(part.getValue())).add(agent);
    }
    byRole.forEach((role, players) -> members.put(role, ListTerm.copyOf(players)));
  }

  /** The number of agents. */
  public int size() {
    return agents.length;
  }

  /** The agent in a seat. */
  public AgentName agent(int seat) {
    return agents[seat];
  }

  /** The role of the agent in a seat. It is the very object that {@link #roles} has. */
  public RoleName role(int seat) {
    return roles[seat];
  }

  /** Every agent, in the order of the seats. */
  public List<AgentName> agents() {
    return List.of(agents);
  }

  /** Every role. */
  public List<RoleName> roles() {
    return List.copyOf(members.keySet());
  }

  /** The agents of a role, in the order of their seats. */
  public ListTerm members(Term role) {
    return members.getOrDefault(role, ListTerm.EMPTY);
  }

  /** The agent of this spelling, or null. */
  public @Nullable AgentName find(String spelling) {
    return bySpelling.get(Name.normal(spelling));
  }

  /** The seat of an agent, or -1. A name that this cast made needs no look-up. */
  @SuppressWarnings("ReferenceEquality")
  public int seatOf(AgentName agent) {
    if (agent.seat < agents.length && agents[agent.seat] == agent) {
      return agent.seat;
    }
    AgentName own = bySpelling.get(agent.asText());
    return own == null ? -1 : own.seat;
  }
}

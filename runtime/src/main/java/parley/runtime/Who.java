package parley.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Name;
import parley.kernel.Protocol;
import parley.kernel.RoleName;
import parley.kernel.Spelling;

/** What a mind is bound to: an agent or role, a decision, or one decision of an agent or role. */
record Who(@Nullable Name party, @Nullable String decision) {
  static Who of(String text, Protocol protocol) {
    Who who = find(text, protocol);
    if (who != null) {
      return who;
    }
    Cast cast = protocol.cast();
    int dot = text.indexOf('.');
    String first = dot < 0 ? text : text.substring(0, dot);
    var known = new ArrayList<String>();
    String wrong = first;
    String kind = "decision";
    if (party(first, cast) == null) {
      kind = dot < 0 ? "role, agent or decision" : "role or agent";
      cast.roles().forEach(role -> known.add(role.asText()));
      cast.agents().forEach(agent -> known.add(agent.asText()));
    } else {
      wrong = text.substring(dot + 1);
    }
    if (dot < 0 || known.isEmpty()) {
      protocol.decisions().forEach(decision -> known.add(decision.name()));
    }
    throw new BadInputException(
        null,
        protocol.name() + " has no " + kind + " named `" + wrong + "` to bind a mind to",
        Spelling.suggestOrList(wrong, known));
  }

  static @Nullable Who find(String typed, Protocol protocol) {
    String text = Name.normal(typed);
    int dot = text.indexOf('.');
    Name party = party(dot < 0 ? text : text.substring(0, dot), protocol.cast());
    if (dot < 0 && party != null) {
      return new Who(party, null);
    }
    String decision = text.substring(dot + 1);
    boolean known = protocol.decisions().stream().anyMatch(each -> each.name().equals(decision));
    return known && (dot < 0 || party != null) ? new Who(party, decision) : null;
  }

  private static @Nullable Name party(String text, Cast cast) {
    var role = new RoleName(text.startsWith("%") ? text.substring(1) : text);
    return cast.roles().contains(role)
        ? role
        : cast.find(text.startsWith("!") ? text.substring(1) : text);
  }

  /** The bindings that can serve a decision, the most exact first. */
  static List<Who> serving(AgentName agent, RoleName role, Decision decision) {
    String name = decision.name();
    return List.of(
        new Who(agent, name),
        new Who(role, name),
        new Who(null, name),
        new Who(agent, null),
        new Who(role, null));
  }
}

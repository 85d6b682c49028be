package parley.commitments;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import parley.commitments.explored.MachineModel;
import parley.commitments.live.Dealing;
import parley.commitments.rules.Likely;
import parley.commitments.rules.Rules;
import parley.commitments.syntax.Parser;
import parley.kernel.AgentName;
import parley.kernel.Alarms;
import parley.kernel.BadInputException;
import parley.kernel.Behaviour;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Outline;
import parley.kernel.RoleName;
import parley.kernel.Saved;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.Vocabulary;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Model;

/**
 * A compiled commitment machine. Each role is one agent of the same name, with the one decision
 * {@code choose}.
 */
public final class Machine implements Explorable {
  private final Rules rules;
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final Vocabulary vocabulary;
  private final Decision choose;

  private Machine(Source source) {
    rules = Parser.parse(source, warnings::add);
    Likely.find(rules);
    var parts = new LinkedHashMap<AgentName, RoleName>();
    rules
        .roles()
        .forEach(role -> parts.put(new AgentName(role.asText()), new RoleName(role.asText())));
    vocabulary = new Vocabulary(new Cast(parts.values(), parts), Map.of());
    choose =
        new Decision(
            0,
            "choose",
            List.of("actions", "state"),
            Type.Basic.ANY,
            false,
            Decision.NO_DEADLINE,
            false,
            "Answer with one of the actions; or with wait, or done, to be asked again only when the state changes.",
            rules.place());
  }

  /**
   * Compiles the text of a {@code .cm} file.
   *
   * @throws BadInputException if it has errors
   */
  public static Machine compile(Source source) {
    return new Machine(source);
  }

  /** What its file says. */
  public Rules rules() {
    return rules;
  }

  @Override
  public String name() {
    return rules.name();
  }

  @Override
  public Span place() {
    return rules.place();
  }

  @Override
  public Vocabulary vocabulary() {
    return vocabulary;
  }

  @Override
  public List<Decision> decisions() {
    return List.of(choose);
  }

  @Override
  public List<Decision> decisionsOf(int seat) {
    return rules.actions().stream().anyMatch(it -> it.role() == seat) ? decisions() : List.of();
  }

  @Override
  public List<Diagnostic> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public Dealing start(Map<String, Term> inputs) {
    return new Dealing(rules, choose, new Alarms(rules.roles().size()), List.of());
  }

  @Override
  public Behaviour restore(Saved saved) {
    return start(Map.of()).restore(saved);
  }

  @Override
  public Model model() {
    return new MachineModel(rules);
  }

  @Override
  public List<Outline> outlines() {
    return List.of(new MachineModel(rules).outline());
  }
}

package parley.bdi.agent;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Frozen;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Parser;
import parley.bdi.syntax.Plan;
import parley.bdi.syntax.Program;
import parley.bdi.syntax.Trigger;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.Saved;
import parley.kernel.Source;

/** An agent's plans, by the name of their event, in the order in which it got them. */
final class PlanLibrary {
  private final List<Plan> all = new ArrayList<>();
  private final Map<Trigger, Map<String, List<Plan>>> byName = new EnumMap<>(Trigger.class);

  private final Program program;

  /** Where a plan is from: its place in a text that was learnt, or else in the program. */
  private record Origin(@Nullable Value text, int index) {}

  private final IdentityHashMap<Plan, Origin> origins = new IdentityHashMap<>();

  PlanLibrary(Program program) {
    this.program = program;
    program.plans().forEach(plan -> origins.put(plan, new Origin(null, origins.size())));
    all.addAll(program.plans());
    index();
  }

  /** A plan whose event is a variable stands under every name, and under the empty one. */
  private void index() {
    for (Trigger trigger : Trigger.values()) {
      var lists = new HashMap<String, List<Plan>>(Map.of("", new ArrayList<>()));
      for (Plan plan : all) {
        if (plan.trigger() == trigger
            && plan.head() instanceof Struct it
            && !it.name.equals(Struct.ANNOTATED)) {
          lists
              .computeIfAbsent(it.name, _ -> new ArrayList<>(lists.getOrDefault("", List.of())))
              .add(plan);
        } else if (plan.trigger() == trigger) {
          lists.values().forEach(list -> list.add(plan));
        }
      }
      byName.put(trigger, lists);
    }
  }

  List<Plan> candidates(Trigger trigger, Struct literal) {
    Map<String, List<Plan>> lists = Objects.requireNonNull(byName.get(trigger));
    return lists.get(literal.name) instanceof List<Plan> named
        ? named
        : lists.getOrDefault("", List.of());
  }

  /**
   * Adds the plans in a string or a term, or in a list of those. One replaces another of its label.
   */
  void learn(Value texts, boolean first) {
    for (Value given : Struct.isList(texts) ? Struct.elements(texts) : List.of(texts)) {
      List<Plan> plans = parse(given);
      for (int i = 0; i < plans.size(); i++) {
        Plan plan = plans.get(i);
        remove(old -> plan.label() != null && plan.label().equals(old.label()));
        all.add(first ? 0 : all.size(), plan);
        origins.put(plan, new Origin(given, i));
      }
    }
    index();
  }

  /** Removes the plans of a label, or of a list of labels. */
  boolean forget(Value labels) {
    List<Value> doomed = Struct.isList(labels) ? Struct.elements(labels) : List.of(labels);
    boolean any = remove(plan -> plan.label() != null && doomed.contains(plan.label()));
    index();
    return any;
  }

  private boolean remove(Predicate<Plan> doomed) {
    all.stream().filter(doomed).forEach(origins::remove);
    return all.removeIf(doomed);
  }

  private List<Plan> parse(Value given) {
    var bound = new HashMap<String, Value>();
    Value text = given;
    if (given instanceof Struct it && it.is(Plan.TERM, 2)) {
      text = it.args[0];
      Struct.elements(it.args[1]).stream()
          .map(Struct.class::cast)
          .filter(Struct::isSettled)
          .forEach(variable -> bound.put(variable.name, variable.args[0]));
    }
    Program learnt;
    try {
      learnt =
          Parser.parse(
              new Source("", Printer.plain(text)),
              program.library(),
              (_, _) -> {
                throw new BadInputException(null, "a plan cannot include a file", null);
              },
              bound);
    } catch (BadInputException e) {
      throw new KindException(text + " is no plan: " + e.diagnostics().getFirst().message());
    }
    if (learnt.plans().isEmpty()) {
      throw new KindException(text + " is no plan");
    }
    return learnt.plans();
  }

  /** Whether it has a plan still. */
  boolean knows(Plan plan) {
    return origins.containsKey(plan);
  }

  void save(Saved out, Frozen.Writer values) {
    out.putEach(
        all,
        plan -> {
          Origin origin = Objects.requireNonNull(origins.get(plan));
          values.put(origin.text);
          out.put(origin.index);
        });
  }

  void restore(Saved in, Frozen.Reader values) {
    all.clear();
    origins.clear();
    in.each(() -> {
      var origin = new Origin(values.optional(), in.index());
      all.add((origin.text == null ? program.plans() : parse(origin.text)).get(origin.index));
      origins.put(all.getLast(), origin);
    });
    index();
  }

  /** Its plans, in their order. */
  List<Plan> all() {
    return all;
  }
}

package parley.scenes.machine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Scale;
import parley.kernel.Term;

/** The parts of a conversation's state that many never need, each made when it is first used. */
final class Annex {
  final List<Term> inputs;

  /** Whether sends are held to the properties here. The checker does that apart from the agents. */
  boolean guarded = true;

  private final @Nullable Monitor[] monitors;
  private @Nullable Map<String, Term> results;
  private @Nullable Branches branches;
  private @Nullable Idlers idlers;

  Annex(List<Term> inputs, int properties) {
    this.inputs = inputs;
    this.monitors = new Monitor[properties];
  }

  void record(String name, Term value) {
    if (results == null) {
      results = LinkedHashMap.newLinkedHashMap(2);
    }
    results.put(name, value);
  }

  Map<String, Term> results() {
    return results == null ? Map.of() : results;
  }

  Monitor monitor(Property property) {
    Monitor monitor = monitors[property.index];
    if (monitor == null) {
      monitor = new Monitor(property);
      monitors[property.index] = monitor;
    }
    return monitor;
  }

  Branches branches(Stage stage) {
    if (branches == null) {
      branches = new Branches(stage.agents.length);
    }
    return branches;
  }

  Stream<Branch> liveBranches() {
    return branches == null ? Stream.empty() : branches.live();
  }

  Idlers idlers() {
    if (idlers == null) {
      idlers = new Idlers();
    }
    return idlers;
  }

  void weigh(Scale scale) {
    inputs.forEach(scale::add);
    results()
        .forEach((name, value) -> {
          scale.add(64L + name.length());
          scale.add(value);
        });
    for (Monitor monitor : monitors) {
      if (monitor != null) {
        monitor.weigh(scale);
      }
    }
  }
}

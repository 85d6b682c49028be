package parley.benchmarks;

import java.nio.file.Path;
import parley.journal.Journal;
import parley.journal.Phase;
import parley.journal.Place;
import parley.journal.Standing;
import parley.runtime.Budget;
import parley.runtime.Mind;
import parley.runtime.Outcome;
import parley.runtime.Parley;

/** The scenes of the journal's rows, which ask questions and count their steps. */
final class Steps {
  static final String NAME = "steps";
  static final Path CHAIN = Path.of("benchmarks/scenes/steps.map");
  static final Path SINGLE = Path.of("benchmarks/scenes/step.map");
  static final Mind COUNTER = Mind.instant(question -> question.args().getFirst().asLong() + 1);

  private Steps() {}

  /** Opens a journal that hosts one, with a budget for so many steps. */
  static Journal open(Parley parley, Path file, Path scene, Mind mind, long steps) {
    return Journal.open(parley, new Place(file.toString()))
        .host(
            NAME,
            parley.load(scene).budget(Budget.DEFAULT.withQuestions(steps)).mind("asker", mind));
  }

  static void requireDone(Standing standing, long steps) {
    Scratch.require(
        standing.phase() == Phase.DONE
            && standing.events() > steps
            && standing.outcome() instanceof Outcome outcome
            && outcome.result("count").asLong() == steps,
        standing);
  }
}

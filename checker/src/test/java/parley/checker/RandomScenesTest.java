package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import parley.checker.sampling.Simulator;
import parley.checker.search.Findings;
import parley.checker.search.Limit;
import parley.checker.search.Search;
import parley.checker.search.Strategy;
import parley.checker.search.Task;
import parley.kernel.Span;
import parley.runtime.Budget;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.scenes.Scene;

/** Holds the reductions, and the checker itself, to what other ways of running a scene find. */
class RandomScenesTest {
  private static final int FIRST = Integer.getInteger("parley.first", 0);
  private static final int SCENES = Integer.getInteger("parley.scenes", 300);

  @Test
  @Timeout(3000)
  void noReductionAndNoRunFindsWhatTheReducedSearchMisses() throws Exception {
    var seen = new TreeMap<String, Integer>();
    try (var parley = new Parley(1, _ -> {})) {
      for (int seed = FIRST; seed < FIRST + SCENES; seed++) {
        String text = RandomScenes.scene(seed);
        try {
          compare(Scenes.compile(text), parley).forEach(kind -> seen.merge(kind, 1, Integer::sum));
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError(
              "again with -Dparley.first=" + seed + " -Dparley.scenes=1\n" + text, e);
        }
      }
    }

    assertThat(seen)
        .containsKeys(
            "ok", "reduced", "stuck", "failed", "unbound", "unread", "endless", "violated");
    assertThat(seen.get("compared")).isGreaterThan(SCENES * 2 / 3);
  }

  private static List<String> compare(Scene scene, Parley parley) throws InterruptedException {
    var task =
        new Task(
            scene,
            scene.model(),
            Map.of(),
            Map.of(Limit.STATES, 20_000L, Limit.MAILBOX, 5L),
            () -> null);
    Findings reduced = Search.run(task, Strategy.full(task.model(), true), Scenes.EVERYTHING);
    if (reduced.gap() != null) {
      assertThat(reduced.gap().message()).contains("the limit of");
      return List.of();
    }
    Set<String> kinds = reduced.faults().keySet();
    var seen = new ArrayList<>(kinds.isEmpty() ? Set.of("ok") : kinds);

    List<Span> dead = task.model().unreached(reduced.reached());
    Findings plain = Search.run(task, Strategy.full(task.model(), false), Scenes.EVERYTHING);
    assertThat(kinds).as("without reduction").containsAll(plain.faults().keySet());
    if (plain.gap() == null) {
      assertThat(plain.faults().keySet()).isEqualTo(kinds);
      assertThat(task.model().unreached(plain.reached())).isEqualTo(dead);
      assertThat(reduced.looping() || kinds.contains("endless"))
          .as("a loop")
          .isEqualTo(plain.looping() || kinds.contains("endless"));
      seen.addAll(
          reduced.states() < plain.states() ? List.of("compared", "reduced") : List.of("compared"));
    }

    Simulator.Result sampled =
        Simulator.run(task.within(Limit.STEPS, 300), 30, 1, Scenes.EVERYTHING);
    assertThat(kinds).as("in simulation").containsAll(sampled.faults().keySet());
    sampled.reached().or(reduced.reached());
    assertThat(task.model().unreached(sampled.reached())).as("in simulation").isEqualTo(dead);

    Budget budget = Budget.DEFAULT.withMessages(200).withQuestions(100).withSteps(20_000);
    for (int seed = 0; seed < 12; seed++) {
      Outcome outcome = parley.setUp(scene).random(seed).budget(budget).start().await();
      assertThat(kinds).as("in the run of seed %d", seed).containsAll(Scenes.kinds(outcome));
    }

    Report report =
        Scenes.replayed(Checker.of(scene).all().limit(Limit.STATES, 20_000).check(), parley);
    assertThat(Scenes.kinds(report)).containsExactlyInAnyOrderElementsOf(kinds);
    return seen;
  }
}

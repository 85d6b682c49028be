package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import parley.checker.search.Findings;
import parley.checker.search.Search;
import parley.checker.search.Strategy;
import parley.checker.search.Task;
import parley.scenes.Scene;

/** Ranges can be tried value by value or left unknown, so each way is a check on the other. */
class UnknownsTest {
  private static final int SCENES = Integer.getInteger("parley.scenes", 300) / 3;

  private Random random;

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  private String sum(String... values) {
    String value = pick(values);
    return pick(
        value,
        value,
        value,
        "add(" + value + ", " + random.nextInt(4) + ")",
        "mul(2, " + value + ")",
        "sub(20, " + value + ")",
        "add(" + value + ", " + pick(values) + ")",
        "mod(" + value + ", 3)",
        "" + random.nextInt(22));
  }

  private String test(String... values) {
    return pick("lt", "le", "gt", "ge", "eq", "ne") + "(" + sum(values) + ", " + sum(values) + ")";
  }

  private String scene() {
    String tests =
        test("$new", "$new", "$old", "given()")
            + (random.nextBoolean() ? " then " + test("$new", "$old") : "");
    String again = "agent(" + pick("$old", "$old", "$new") + ")";
    String verdict =
        pick(
            "(" + test("$x", "given()") + " or e)",
            "(" + test("$x", "given()") + " or " + test("$x", "given()") + ")");
    String body =
        pick(
            "(" + tests + " then m($new) => agent(_, %b) or " + again + ")",
            "(" + tests + " then " + again + " or m($old) => agent(_, %b))",
            "n($new, $old) => agent(_, %b) then waitfor (yes() <= agent(_, _) then m($new) => agent(_, %b) or no() <= agent(_, _) then "
                + again
                + ")");
    return "input given -> "
        + pick("1..17", "3..20")
        + "\ndecision some() -> 1..17\ndecision other() -> "
        + pick("1..17", "2..19")
        + "\nT[{%a, %b}, {!A, !B},\nagent(!A, %a) = $first = other() then agent($first)\nagent(!A, %a, $old) = $new = some() then "
        + body
        + "\nagent(!B, %b) = waitfor (m($x) <= agent(_, _) then "
        + verdict
        + " or n($new, $old) <= agent(_, _) then (("
        + tests
        + ") then yes() => agent(_, %a) or no() => agent(_, %a)) then agent())]";
  }

  @Test
  @Timeout(600)
  void leavingARangeUnknownFindsTheSameFaultsOrSaysThatItCannotTell() {
    var seen = new TreeMap<String, Integer>();
    for (int seed = 0; seed < SCENES; seed++) {
      random = new Random(new SplittableRandom(seed).nextLong());
      String text = scene();
      Scene scene = Scenes.compile(text);
      var task = new Task(scene, scene.model(), Map.of(), Map.of(), () -> null);
      Strategy exact = Strategy.full(task.model(), true);
      Findings coarse = Search.run(task, exact.coarser(scene), Scenes.EVERYTHING);
      Set<String> truth = Search.run(task, exact, Scenes.EVERYTHING).faults().keySet();
      assertThat(truth).as(text).containsAll(coarse.faults().keySet());
      if (coarse.gap() == null) {
        assertThat(coarse.faults().keySet()).as(text).isEqualTo(truth);
        seen.merge(truth.toString(), 1, Integer::sum);
      }
    }
    assertThat(seen).containsKeys("[]", "[stuck]", "[endless]");
    assertThat(seen.values().stream().mapToInt(count -> count).sum())
        .as("%s", seen)
        .isGreaterThan(SCENES / 3);
  }
}

package parley.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static parley.scenes.Play.duo;
import static parley.scenes.Play.solo;

import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.kernel.Status;

class MailboxTest {
  /** Scanning would take 10^11 comparisons here, and so run into the time limit of every test. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          m($i)            | m($i) <= agent(_, _)
          m(x, {id: $i})   | m(_, {id: $i}) <= agent($_from, %a)
          m(no)            | (m(yes) <= agent(_, _) or other() <= agent(_, _) or m(_) <= agent(!B, _) or m(no) <= agent(_, _))
          """)
  void takingOneOfManyDoesNotScanThemAll(String sent, String taken) {
    var play =
        Play.of(
            duo(
                "$all = range(1, 400000) then for $i in $all "
                    + sent
                    + " => agent(!A, _) then for $i in reverse($all) "
                    + taken,
                "e"));
    assertThat(play.status()).isEqualTo(Status.DONE);
    assertThat(play.ending.unread()).isZero();
  }

  @Test
  void aReceiveTakesTheEarliestMatchWhetherItScansOrUsesAnIndex() {
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      var model = new ArrayList<int[]>();
      var script = new ArrayList<String>();
      var expected = new ArrayList<Integer>();
      for (int id = 0; id < 600; id++) {
        int a = random.nextInt(6);
        int b = random.nextInt(6);
        // The mailbox swells and drains by turns.
        if (random.nextInt(10) < (id / 100 % 2 == 0 ? 8 : 1)) {
          model.add(new int[] {a, b, id});
          script.add("[put, %d, %d, %d]".formatted(a, b, id));
          expected.add(-1);
          continue;
        }
        int way = random.nextInt(4);
        int[] match =
            model.stream()
                .filter(m ->
                    way == 0
                        || (way == 1
                            ? m[0] == a
                            : way == 2 ? m[0] == a && m[1] == b : m[0] == m[1]))
                .findFirst()
                .orElse(null);
        model.remove(match);
        script.add("[%d, %d, %d, 0]".formatted(way, a, b));
        expected.add(match == null ? -1 : match[2]);
      }
      var play =
          Play.of(
              solo(
                  "$r = for $s in "
                      + script
                      + """
                       ($way = nth($s, 0) then $a = nth($s, 1) then $b = nth($s, 2) then
                        (eq($way, put) then m($a, $b, nth($s, 3)) => agent(!A, _) then $id = -1
                         or eq($way, 3) then m($same, $same, $id) <= agent(_, _)
                         or contains([0, 1, 2], $way) then (gt($way, 0) then $p = $a or e) then (gt($way, 1) then $q = $b or e)
                            then m($p, $q, $id) <= agent(_, _)
                         or $id = -1)) yield $id then result(r, $r)
                      """));
      assertThat(play.results()).as("seed %d", seed).isEqualTo("{r=" + expected + "}");
      assertThat(play.ending.unread()).isEqualTo(model.size());
    }
  }
}

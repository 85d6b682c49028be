package parley.commitments.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.commitments.Machine;
import parley.commitments.RandomMachines;
import parley.commitments.rules.Act;
import parley.commitments.rules.Rules;
import parley.kernel.Int;
import parley.kernel.Source;
import parley.kernel.Term;

class AgendaTest {
  @ParameterizedTest
  @ValueSource(strings = {"$x: 1..2", "$x"})
  void itHasJustTheActsThatAreEnabled(String parameter) {
    for (int seed = 0; seed < 1000; seed++) {
      Rules rules =
          Machine.compile(
                  new Source(
                      "m.cm", RandomMachines.text(seed, false).replace("$x: 1..2", parameter)))
              .rules();
      List<Act> every =
          rules.actions().stream()
              .flatMap(it -> Stream.of(1, 2).map(x -> new Act(it, List.of(Int.of(x)))))
              .toList();
      var party = new Party(rules, 1, false);
      for (int index : new Random(seed).ints(12, 0, every.size()).toArray()) {
        List<Act> enabled =
            every.stream()
                .filter(it -> it.action().role() == 1 && party.judge.enables(it))
                .toList();
        List<Act> offered = party.agenda.all(party.judge);
        assertThat(offered).as("seed %d", seed).allMatch(party.judge::enables);
        assertThat(enabled)
            .as("seed %d", seed)
            .allMatch(it ->
                offered.contains(it)
                    || offered.contains(new Act(it.action(), Arrays.asList((Term) null))));
        party.perform(every.get(index));
      }
    }
  }
}

package parley.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TermTest {
  record Offer(String item, int price, List<Day> days) {}

  enum Day {
    MONDAY
  }

  @Test
  void plainJavaDataBecomesTerms() {
    assertThat(Term.of(new Offer("lamp", 3, List.of(Day.MONDAY))))
        .hasToString("{days: [MONDAY], item: \"lamp\", price: 3}");
    assertThat(
            Term.of(new Object[] {true, 7L, 0.5, (short) 2, null, Set.of("a"), Map.of("a b", 1)}))
        .hasToString("[true, 7, 0.5, 2, null, [\"a\"], {\"a b\": 1}]");
  }

  @Test
  void whatIsNotDataIsRefused() {
    assertThatThrownBy(() -> Term.of(new Object())).hasMessageContaining("is not data");
    assertThatThrownBy(() -> Term.of(Double.NaN)).hasMessageContaining("not a finite number");
    var cycle = new ArrayList<Object>();
    cycle.add(List.of(cycle));
    assertThatThrownBy(() -> Term.of(cycle)).isInstanceOf(LimitException.class);
  }

  @Test
  void eachNumberHasOneForm() {
    assertThat(Numeral.parse("2.0")).isEqualTo(Int.of(2));
    assertThat(Numeral.parse("1e3")).isEqualTo(Int.of(1000));
    assertThat(Numeral.parse("0.50")).isEqualTo(Term.of(0.5)).hasSameHashCodeAs(Term.of(0.5));
    assertThat(Term.of(BigInteger.valueOf(Long.MIN_VALUE))).isEqualTo(Int.of(Long.MIN_VALUE));
    assertThat(Term.of(BigInteger.TWO.pow(63)))
        .isInstanceOf(Decimal.class)
        .hasToString("9223372036854775808");
    assertThatThrownBy(() -> Numeral.of(new BigDecimal("1e999999999")))
        .hasMessageContaining("1,000 digits");
  }

  @Test
  void kindsOfNameAndTextAreAllDifferent() {
    assertThat(List.of(new Symbol("a"), new Text("a"), new AgentName("a"), new RoleName("a")))
        .doesNotHaveDuplicates();
  }

  @Test
  void aNameIsTheSameHoweverItsAccentsAreTyped() {
    assertThat(new Symbol("cafe\u0301")).isEqualTo(new Symbol("caf\u00e9"));
  }

  @Test
  void textIsShownWithNothingThatATerminalObeys() {
    assertThat(new Text("a\"\\\n\u001b[2J\u202e")).hasToString("\"a\\\"\\\\\\n\\u001b[2J\\u202e\"");
  }

  @Test
  void listsThatShareStorageNeverSeeEachOthersChanges() {
    var random = new Random(1);
    var lists = new ArrayList<>(List.of(ListTerm.EMPTY));
    var models = new ArrayList<List<Term>>(List.of(List.of()));
    for (int step = 0; step < 5000; step++) {
      int from = Math.max(0, lists.size() - 1 - random.nextInt(3));
      var model = new ArrayList<>(models.get(from));
      if (!model.isEmpty() && random.nextInt(5) < 2) {
        model.removeFirst();
        lists.add(lists.get(from).rest());
      } else {
        model.add(new Text("t" + step));
        lists.add(lists.get(from).append(model.getLast()));
      }
      models.add(model);
    }
    for (int i = 0; i < lists.size(); i++) {
      ListTerm fresh = ListTerm.copyOf(models.get(i));
      assertThat(lists.get(i)).isEqualTo(fresh).hasSameHashCodeAs(fresh);
      assertThat(lists.get(i).weight()).isEqualTo(fresh.weight());
    }
  }

  @Test
  void aRecordKeepsItsWeightAndOrderThroughChanges() {
    RecordTerm changed =
        RecordTerm.EMPTY
            .with("b", Int.of(1))
            .with("d", Int.of(1))
            .with("a", new Text("x"))
            .with("b", new Text("longer"))
            .with("c", Bool.TRUE)
            .without("d");
    Term fresh = Term.of(Map.of("a", "x", "b", "longer", "c", true));
    assertThat(changed).isEqualTo(fresh).hasToString("{a: \"x\", b: \"longer\", c: true}");
    assertThat(changed.weight()).isEqualTo(fresh.weight());
  }

  @Test
  void aValueThatDoublesIsRefusedThoughItTakesNoMemory() {
    assertThatThrownBy(
            () -> {
              Term value = Int.of(1);
              for (int i = 0; i < 100; i++) {
                value = ListTerm.copyOf(List.of(value, value));
              }
            })
        .hasMessage("a value is larger than the limit of 32 MB");
  }

  @Test
  void theScaleCountsASharedValueOnce() {
    var big = new Text("x".repeat(1_000_000));
    var scale = new Scale();
    for (int i = 0; i < 100; i++) {
      scale.add(ListTerm.copyOf(List.of(big)));
    }
    assertThat(scale.bytes()).isBetween(1_000_000L, 1_010_000L);
  }
}

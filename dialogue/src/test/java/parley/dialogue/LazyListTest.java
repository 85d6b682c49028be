package parley.dialogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class LazyListTest {
  private final List<String> computed = new ArrayList<>();

  private Lazy<String> noted(String value) {
    return Lazy.later(() -> {
      computed.add(value);
      return value;
    });
  }

  @Test
  void anElementIsComputedOnlyWhenItIsNeededAndOnce() {
    LazyList<String> list =
        LazyList.delayed(List.of(noted("a"), noted("b"), noted("c"), noted("d")))
            .append(LazyList.of("e"))
            .without(1)
            .map(it -> it + it)
            .take(3);
    assertThat(list.drop(3).isEmpty()).isTrue();
    assertThat(computed).isEmpty();
    assertThat(List.of(list.get(1), list.get(1))).containsExactly("cc", "cc");
    assertThat(computed).containsExactly("c");
    assertThat(list).hasToString("[?, cc, ?]");
  }

  @Test
  void theOperationsAgreeWithThoseOfLists() {
    LazyList<Long> numbers = LazyList.range(0, 10);
    assertThat(numbers.filter(n -> n % 4 == 1).toList()).containsExactly(1L, 5L, 9L);
    assertThat(numbers.without(numbers.indexOf(n -> n > 2)).take(5))
        .containsExactly(0L, 1L, 2L, 4L, 5L);
    assertThat(numbers.indexOf(n -> n > 20)).isEqualTo(-1);
    assertThat(numbers.drop(50)).isEmpty();
    assertThat(LazyList.from(List.of("a", "b")).append(LazyList.of("c", "d")))
        .containsExactly("a", "b", "c", "d");
    assertThat(LazyList.iterate(1, n -> 2 * n).get(10)).isEqualTo(1024);
    assertThat(LazyList.of(Lazy.of(1)).head().get()).isEqualTo(1);
    assertThatThrownBy(() -> numbers.get(10)).isInstanceOf(NoSuchElementException.class);
  }

  @Test
  void aLongSearchTakesNoStack() {
    assertThat(LazyList.range(0, Long.MAX_VALUE).filter(n -> n == 3_000_000).head())
        .isEqualTo(3_000_000);
  }

  @Test
  void aLongChainOfDelayedValuesTakesNoStack() {
    Lazy<Integer> sum = Lazy.of(0);
    LazyList<Long> list = LazyList.range(0, 3);
    for (int i = 0; i < 50_000; i++) {
      sum = sum.map(n -> n + 1);
      list = list.map(n -> n + 1);
    }
    assertThat(sum.get()).isEqualTo(50_000);
    assertThat(list.toList()).containsExactly(50_000L, 50_001L, 50_002L);
  }

  private static Lazy<Long> sum(long n) {
    return Lazy.later(() -> n == 0 ? 0 : n + sum(n - 1).get());
  }

  @Test
  void aDeepComputationThatMakesItsOwnDelaysRunsOnce() {
    assertThat(sum(20_000).get()).isEqualTo(200_010_000);
  }

  @Test
  void aComputationThatHasThrownIsRunAgain() {
    Lazy<Integer> second =
        Lazy.later(() -> {
          computed.add("run");
          return 1 / (computed.size() - 1);
        });
    assertThatThrownBy(second::get).isInstanceOf(ArithmeticException.class);
    assertThat(second.get()).isEqualTo(1);
  }
}

package parley.runtime.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AlarmHeapTest {
  @Test
  void theEarliestIsRightThroughAnyAddsAndRemovals() {
    var random = new Random(1);
    var heap = new AlarmHeap();
    var model = new ArrayList<Alarm>();
    for (int step = 0; step < 20_000; step++) {
      if (model.isEmpty() || random.nextInt(100) < (step / 1000 % 2 == 0 ? 65 : 35)) {
        model.add(Alarm.of(random.nextInt(1000), null, null));
        heap.add(model.getLast());
      } else {
        Alarm gone =
            random.nextBoolean() ? heap.earliest() : model.get(random.nextInt(model.size()));
        model.remove(gone);
        heap.remove(gone);
        heap.remove(gone);
      }
      assertThat(heap.earliest() == null ? -1 : heap.earliest().at)
          .isEqualTo(model.stream().mapToLong(alarm -> alarm.at).min().orElse(-1));
    }
  }
}

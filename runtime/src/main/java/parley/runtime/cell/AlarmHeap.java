package parley.runtime.cell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Alarms, earliest first. Unlike the JDK's queues it removes any one in logarithmic time with no
 * object besides the alarm, which matters with a million parked conversations.
 */
final class AlarmHeap {
  private final List<Alarm> heap = new ArrayList<>();

  @Nullable Alarm earliest() {
    return heap.isEmpty() ? null : heap.getFirst();
  }

  void add(Alarm alarm) {
    heap.add(alarm);
    settle(alarm, heap.size() - 1);
  }

  @SuppressWarnings("ReferenceEquality")
  void remove(Alarm alarm) {
    if (alarm.index >= 0) {
      Alarm last = heap.removeLast();
      if (last != alarm) {
        settle(last, alarm.index);
      }
      alarm.index = -1;
    }
  }

  /** Finds the right place for an alarm, starting from a hole. */
  private void settle(Alarm alarm, int start) {
    int hole = start;
    while (hole > 0 && heap.get((hole - 1) / 2).at > alarm.at) {
      put(heap.get((hole - 1) / 2), hole);
      hole = (hole - 1) / 2;
    }
    for (int child; (child = 2 * hole + 1) < heap.size(); hole = child) {
      if (child + 1 < heap.size() && heap.get(child + 1).at < heap.get(child).at) {
        child++;
      }
      if (heap.get(child).at >= alarm.at) {
        break;
      }
      put(heap.get(child), hole);
    }
    put(alarm, hole);
  }

  private void put(Alarm alarm, int index) {
    heap.set(index, alarm);
    alarm.index = index;
  }
}
